import { appendOutput, NO_OUTPUT, outputText, trimOutput } from '../run/output.js';
import { mapTexts } from '../text/map-texts.js';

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
