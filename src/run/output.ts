import type { Output } from './cells.js';

/** Characters kept at each end of a command's output. */
export const OUTPUT_KEPT = 1024 * 1024;

export const NO_OUTPUT: Output = { head: '', tail: '', omittedChars: 0, omittedLines: 0 };

export function appendOutput(output: Output, text: string): Output {
  const room = output.tail === '' ? OUTPUT_KEPT - output.head.length : 0;
  if (text.length <= room) return { ...output, head: output.head + text };
  const cut = wholeCharacterAt(text, Math.max(0, room));
  const grown = { ...output, head: output.head + detached(text.slice(0, cut)), tail: output.tail + text.slice(cut) };
  // Trimming copies the tail, so it waits until that is worth it.
  return grown.tail.length > 2 * OUTPUT_KEPT ? trimOutput(grown) : grown;
}

/** Brings the tail down to its limit. */
export function trimOutput(output: Output): Output {
  if (output.tail.length <= OUTPUT_KEPT) return output;
  const cut = wholeCharacterAt(output.tail, output.tail.length - OUTPUT_KEPT);
  return {
    head: output.head,
    tail: detached(output.tail.slice(cut)),
    omittedChars: output.omittedChars + cut,
    omittedLines: output.omittedLines + countNewlines(output.tail.slice(0, cut)),
  };
}

/** All that was kept, with a line that says what was not. */
export function outputText({ head, tail, omittedChars }: Output): string {
  if (omittedChars === 0) return head + tail;
  return `${head}\n… ${omittedChars} characters not kept …\n${tail}`;
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function wholeCharacterAt(text: string, at: number): number {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
}

/** A slice keeps the whole of its source alive; a copy does not. */
export function detached(slice: string): string {
  return structuredClone(slice);
}
