import * as z from 'zod/mini';

// Codex adds, drops and retypes fields in most releases, so a field that is missing or of another type reads as empty.

export const text = z.catch(z.prefault(z.string(), ''), '');
export const list = z.catch(z.prefault(z.array(z.unknown()), []), []);
export const texts = z.catch(z.prefault(z.array(z.string()), []), []);
export const table = z.catch(z.prefault(z.record(z.string(), z.unknown()), {}), {});
export const anything = z.optional(z.unknown());
export const maybeText = maybe(z.string());
export const maybeNumber = maybe(z.number());

export function maybe<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Value | undefined> {
  const withoutNull = z.transform((value: Value | null | undefined) => value ?? undefined);
  return z.catch(z.pipe(z.nullish(schema), withoutNull), undefined);
}

/** Makes a function that takes these fields from any value, and never fails. Its schema is built on first use. */
export function reader<Shape extends z.core.$ZodShape>(
  shape: Shape,
): (value: unknown) => z.output<z.ZodMiniObject<Shape>> {
  let schema: z.ZodMiniObject<Shape> | undefined;
  return (value) => {
    schema ??= z.object(shape);
    return schema.parse(isObject(value) ? value : {});
  };
}

export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value in a string of JSON, or undefined if it is not one. */
export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
