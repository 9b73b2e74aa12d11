import type { Answer, Field } from '../dialogs/form-state.js';
import { anything, list, maybeNumber, maybeText, reader, text, texts } from '../protocol/fields.js';

/** One property of the JSON Schema that an MCP server wants filled in. */
interface SchemaField extends Field {
  readonly name: string;
  readonly toValue: (answer: Answer) => unknown;
}

const readProperty = reader({
  type: text,
  title: maybeText,
  description: maybeText,
  format: maybeText,
  writeOnly: anything,
  default: anything,
  items: anything,
  minimum: maybeNumber,
  maximum: maybeNumber,
  minLength: maybeNumber,
  maxLength: maybeNumber,
  minItems: maybeNumber,
  maxItems: maybeNumber,
});
const readEnum = reader({ enum: texts, enumNames: texts, oneOf: list, anyOf: list });
const readConstant = reader({ const: text, title: maybeText });

type Property = ReturnType<typeof readProperty>;
type Control = Omit<SchemaField, 'name' | 'prompt'>;
type Option = { readonly label: string; readonly value: unknown };

const BOOLEANS: readonly Option[] = [
  { label: 'True', value: true },
  { label: 'False', value: false },
];

/** Nothing when the schema has a property that a form cannot ask for. */
export function schemaFields(
  properties: object,
  required: readonly string[],
  message: string,
): SchemaField[] | undefined {
  const fields = Object.entries(properties).map(([name, value]) => {
    const property = readProperty(value);
    const control = controlFor(property, optionsOf(property.type === 'array' ? property.items : value));
    const prompt = [message, property.title ?? name, property.description ?? ''].filter(Boolean);
    return control && { ...control, name, prompt, required: required.includes(name) };
  });
  return fields.every((field) => field !== undefined) ? fields : undefined;
}

export function formContent(fields: readonly SchemaField[], answers: readonly (Answer | undefined)[]): unknown {
  const entries = fields.flatMap((field, index) => {
    const answer = answers[index];
    return answer ? [[field.name, field.toValue(answer)]] : [];
  });
  return Object.fromEntries(entries);
}

function optionsOf(schema: unknown): Option[] {
  const { enum: values, enumNames, oneOf, anyOf } = readEnum(schema);
  const titled = [...oneOf, ...anyOf]
    .map(readConstant)
    .map(({ const: value, title }) => ({ label: title ?? value, value }));
  return [...values.map((value, index) => ({ label: enumNames[index] ?? value, value })), ...titled];
}

function controlFor(property: Property, options: readonly Option[]): Control | undefined {
  if (property.type === 'boolean') return choiceControl(property, BOOLEANS);
  if (options.length > 0) return choiceControl(property, options);
  return ['string', 'number', 'integer'].includes(property.type) ? typedControl(property) : undefined;
}

function choiceControl({ type, default: preset, minItems, maxItems }: Property, choices: readonly Option[]): Control {
  const multiple = type === 'array';
  const presets = [preset].flat();
  const values = ({ picked }: Answer): unknown[] => picked.map((index) => choices[index]?.value);
  return {
    choices,
    multiple,
    initial: { picked: choices.flatMap(({ value }, index) => (presets.includes(value) ? [index] : [])), text: '' },
    check: ({ picked }) => outOfRange('Tick', picked.length, minItems, maxItems),
    toValue: (answer) => (multiple ? values(answer) : values(answer)[0]),
  };
}

function typedControl(property: Property): Control {
  return {
    choices: [],
    secret: property.format === 'password' || property.writeOnly === true,
    initial: { picked: [], text: String(property.default ?? '') },
    check: (answer) => (answer.text === '' ? undefined : faultIn(answer.text, property)),
    toValue: (answer) => (property.type === 'string' ? answer.text : Number(answer.text)),
  };
}

function faultIn(typed: string, { type, minimum, maximum, minLength, maxLength }: Property): string | undefined {
  if (type === 'string') return outOfRange('Enter', [...typed].length, minLength, maxLength, ' characters');
  const number = Number(typed);
  if (type === 'integer' && !Number.isInteger(number)) return 'Enter a whole number.';
  return Number.isFinite(number) ? outOfRange('Enter', number, minimum, maximum) : 'Enter a number.';
}

function outOfRange(verb: string, value: number, least = -Infinity, most = Infinity, unit = ''): string | undefined {
  if (value < least) return `${verb} at least ${least}${unit}.`;
  return value > most ? `${verb} at most ${most}${unit}.` : undefined;
}
