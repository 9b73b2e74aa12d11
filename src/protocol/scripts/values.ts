/** A value that only running the script could tell. */
export class Unknown {
  /** The tool calls whose results it comes from, as indexes into the script's calls. */
  readonly from: readonly number[];

  constructor(from: readonly number[] = []) {
    this.from = from;
  }
}

export const UNKNOWN = new Unknown();

export type Primitive = string | number | boolean | null | undefined;

/** An object is a `Map`, so that no name in a script can reach a prototype. */
export type Value = Primitive | Unknown | Value[] | Map<string, Value> | Helper;

/** A function of the script's own. Calling this reads its body for the given arguments. */
export type Helper = (args: readonly Value[]) => Value;

export function isPrimitive(value: Value): value is Primitive {
  return value === null || (typeof value !== 'object' && typeof value !== 'function');
}

const MOST_WORK = 200_000;
const CHARACTERS_A_UNIT = 100;

/** Works on the values of one script, and throws once that has cost too much. */
export class Values {
  #work = 0;
  /** Lists and objects that the script may have changed in ways that we did not follow. */
  readonly #changed = new Set<Value>();

  spend(units: number): void {
    this.#work += units;
    if (this.#work > MOST_WORK) throw new RangeError('The script is too intricate to read');
  }

  forget(value: Value): void {
    if (!Array.isArray(value) && !(value instanceof Map)) return;
    this.spend(1);
    this.#changed.add(value);
    for (const part of value.values()) if (!this.#changed.has(part)) this.forget(part);
  }

  list(value: Value): Value[] | undefined {
    if (!Array.isArray(value) || this.#changed.has(value)) return undefined;
    this.spend(value.length);
    return value;
  }

  fields(value: Value): Map<string, Value> | undefined {
    if (!(value instanceof Map) || this.#changed.has(value)) return undefined;
    this.spend(value.size);
    return value;
  }

  member(owner: Value, key: Value): Value {
    if (!isPrimitive(key)) return this.derived(owner);
    const list = this.list(owner);
    if (list) return key === 'length' ? list.length : list[Number(key)];
    const fields = this.fields(owner);
    return fields ? fields.get(String(key)) : this.derived(owner);
  }

  join(parts: readonly Value[], separator = ''): Value {
    if (!parts.every(isPrimitive)) return this.derived([...parts]);
    const texts = parts.map(String);
    this.spend(texts.reduce((length, part) => length + part.length + separator.length, 0) / CHARACTERS_A_UNIT);
    return texts.join(separator);
  }

  /** The few operations that build a command's text, or count through a list. */
  combine(left: Value, operator: string, right: Value): Value {
    if (operator === '+' && (typeof left === 'string' || typeof right === 'string')) return this.join([left, right]);
    if (typeof left !== 'number' || typeof right !== 'number') return this.derived([left, right]);
    const results: Record<string, Value> = {
      '+': left + right,
      '-': left - right,
      '<': left < right,
      '<=': left <= right,
    };
    return results[operator] ?? UNKNOWN;
  }

  /** Something unknown that is made from `value`. */
  derived(value: Value): Unknown {
    if (value instanceof Unknown) return value;
    if (!Array.isArray(value) && !(value instanceof Map)) return UNKNOWN;
    const from = [...value.values()].flatMap((part) => this.derived(part).from);
    this.spend(1 + from.length);
    return new Unknown([...new Set(from)]);
  }

  /** As plain data, with `undefined` for each part that is unknown. */
  plain(value: Value): unknown {
    if (isPrimitive(value)) return value;
    const fields = this.fields(value);
    if (fields) return Object.fromEntries(Array.from(fields, ([key, part]) => [key, this.plain(part)]));
    return this.list(value)?.map((part) => this.plain(part));
  }
}

/** The names in a block, and those around it. */
export class Scope {
  readonly #names = new Map<string, Value>();
  readonly #outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.#outer = outer;
  }

  declare(name: string, value: Value): void {
    this.#names.set(name, value);
  }

  assign(name: string, value: Value): void {
    if (this.#names.has(name) || !this.#outer) this.#names.set(name, value);
    else this.#outer.assign(name, value);
  }

  get(name: string): Value {
    if (this.#names.has(name)) return this.#names.get(name);
    return this.#outer ? this.#outer.get(name) : UNKNOWN;
  }
}
