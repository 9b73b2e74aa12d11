import { appendOutput, NO_OUTPUT, outputText, trimOutput } from '../run/output.js';

/** No text that a person could paste is longer. */
export const LONGEST_TEXT = 10 * 2 ** 20;

// These are counted whole, and cut where they are drawn.
const COUNTED = ['output', 'diff'];

/** Cuts each text past the limit to its head and tail, as drawing takes ten times the memory that holding does. */
export function shortenTexts<Value>(value: Value): Value;
export function shortenTexts(value: unknown): unknown {
  if (typeof value === 'string') {
    return value.length > LONGEST_TEXT ? outputText(trimOutput(appendOutput(NO_OUTPUT, value))) : value;
  }
  if (Array.isArray(value)) return value.map(shortenTexts);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, COUNTED.includes(key) ? each : shortenTexts(each)]),
  );
}
