import type { Source } from '../../run-files/source.js';

const FIRST_AFTER_MS = 300;
const EVERY_MS = 100;

export interface ProgressLine {
  update(): void;
  /** Clears it if stdout is about to write on the same screen. */
  makeWay(): void;
  clear(): void;
}

/** Says on stderr, if that is a terminal, how far a long read has come. */
export function createProgressLine(source: Source): ProgressLine {
  const { stdout, stderr } = process;
  let dueAt = performance.now() + FIRST_AFTER_MS;
  let updatedAt = performance.now();
  let shown = '';
  function show(text: string): void {
    if (text !== shown) stderr.write(`\r${text.padEnd(shown.length)}\r`);
    shown = text;
  }
  return {
    update() {
      const now = performance.now();
      // A pager holds the output back while a person reads, and must not be drawn over.
      if (now - updatedAt > FIRST_AFTER_MS) dueAt = now + FIRST_AFTER_MS;
      updatedAt = now;
      if (!stderr.isTTY || now < dueAt) return;
      dueAt = now + EVERY_MS;
      const done = source.progress?.();
      show(done === undefined ? '' : `Reading ${Math.floor(done * 100)}%`);
    },
    makeWay: () => void (stdout.isTTY && show('')),
    clear: () => show(''),
  };
}
