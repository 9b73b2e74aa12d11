import { isObject, parseJson } from './fields.js';

const MAX_DEPTH = 8;

/** An error in words. The API's errors arrive as JSON in a string, sometimes after a status and sometimes nested. */
export function readableError(text: string): string {
  return unwrap(text, MAX_DEPTH) ?? text;
}

function unwrap(error: unknown, depth: number): string | undefined {
  if (depth === 0) return undefined;
  if (isObject(error)) {
    return unwrap(error.error, depth - 1) ?? unwrap(error.message, depth - 1) ?? unwrap(error.detail, depth - 1);
  }
  if (typeof error !== 'string' || error === '') return undefined;
  const start = error.indexOf('{');
  const end = error.lastIndexOf('}') + 1;
  const message = start < 0 ? undefined : unwrap(parseJson(error.slice(start, end)), depth - 1);
  return message === undefined ? error : error.slice(0, start) + message + error.slice(end);
}
