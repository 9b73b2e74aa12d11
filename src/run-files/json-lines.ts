const MAX_LINE_MB = 128;

export const TOO_LONG_NOTICE = `Skipped a line of more than ${MAX_LINE_MB} MB.`;

export interface LineSplitter {
  push(text: string): void;
  /** The line so far. */
  rest(): string;
  /** Hands over a last line that has no LF. */
  end(): void;
}

/** Splits decoded text on LF alone. A line past the limit is reported once and dropped as it comes. */
export function createLineSplitter(
  onLine: (line: string) => void,
  onTooLong: () => void,
  maxBytes = MAX_LINE_MB * 2 ** 20,
): LineSplitter {
  let held = '';
  let heldBytes = 0;

  function hold(part: string): void {
    if (heldBytes > maxBytes) return;
    heldBytes += Buffer.byteLength(part);
    held = heldBytes > maxBytes ? '' : held + part;
    if (heldBytes > maxBytes) onTooLong();
  }

  function end(): void {
    const line = held;
    held = '';
    heldBytes = 0;
    if (line !== '') onLine(line);
  }

  function push(text: string): void {
    let start = 0;
    for (let stop = text.indexOf('\n'); stop !== -1; stop = text.indexOf('\n', start)) {
      const part = text.slice(start, stop);
      start = stop + 1;
      // A UTF-16 unit is at most three bytes, so most lines need no measuring.
      if (heldBytes === 0 && part.length * 3 <= maxBytes) held = part;
      else hold(part);
      end();
    }
    hold(text.slice(start));
  }

  return { push, end, rest: () => held };
}

/** The JSON object that a line holds, if it holds one. */
export function parseRecord(line: string): Record<string, unknown> | undefined {
  const text = line.trim();
  if (!text.startsWith('{') || !text.endsWith('}')) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
