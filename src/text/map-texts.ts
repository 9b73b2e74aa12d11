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
