import type { Terminal, Wanted } from './terminal.js';

/** Each step is a line to submit if it starts with a slash, or else keys, and then what must show. */
export async function walk(terminal: Terminal, steps: readonly (readonly [string, Wanted])[]): Promise<void> {
  for (const [input, wanted] of steps) {
    if (input.startsWith('/')) terminal.submit(input);
    else terminal.press(input);
    await terminal.waitFor(wanted);
  }
}

export function idleAfter(text: string): Wanted {
  return (visible) => visible.includes(text) && !visible.includes('esc to interrupt');
}
