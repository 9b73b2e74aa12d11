import { appendOutput, NO_OUTPUT, outputText, trimOutput } from '../run/output.js';

/** No text that a person could paste is longer. */
export const LONGEST_TEXT = 10 * 2 ** 20;

// These are counted whole, and cut where they are drawn.
const COUNTED = ['output', 'diff'];

/** Cuts each text past the limit to its head and tail, as drawing takes ten times the memory that holding does. */
export function shortenTexts<Value>(value: Value): Value {
  return mapTexts(value, (text, key) =>
    text.length > LONGEST_TEXT && !COUNTED.includes(key) ? outputText(trimOutput(appendOutput(NO_OUTPUT, text))) : text,
  );
}

/** Plain data with each text changed. `change` also gets the name of the text's field. */
export function mapTexts<Value>(value: Value, change: (text: string, key: string) => string, key?: string): Value;
export function mapTexts(value: unknown, change: (text: string, key: string) => string, key = ''): unknown {
  if (typeof value === 'string') return change(value, key);
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change, key));
  if (typeof value !== 'object' || value === null) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const name in copy) copy[name] = mapTexts(copy[name], change, name);
  return copy;
}
