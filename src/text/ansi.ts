import Anser from 'anser';
import { type Color, type Line, PLAIN, type Style, span } from './line.js';
import { lastState } from './redraws.js';
import { ESCAPE_SEQUENCE, sanitizeBlock } from './sanitize.js';

const COLOR_SEQUENCE = /^\x1b\[[\d;]*m$/;
const NAMES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

/**
 * A command's output as lines. Colours survive, under `base`; what was drawn over goes, and so does
 * every other control. A final newline adds no line.
 */
export function ansiLines(output: string, base: Style = PLAIN): Line[] {
  const lines = lastState(output).split('\n');
  if (lines.at(-1) === '') lines.pop();
  if (!output.includes('\x1b')) return lines.map((line) => [span(line, base)]);
  const parser = new Anser();
  return lines.map((line) => {
    const colored = line.replace(ESCAPE_SEQUENCE, (found) => (COLOR_SEQUENCE.test(found) ? found : ''));
    // The parser remembers the style of the line before, but applies it only after a sequence.
    return parser
      .ansiToJson(`\x1b[10m${colored}`, { use_classes: true, remove_empty: true })
      .map((chunk) => span(chunk.content, { ...styleOf(chunk), ...base }));
  });
}

/** A command's output as text to copy: its last state, with tabs and newlines but no other control. */
export function plainOutput(output: string): string {
  return sanitizeBlock(lastState(output));
}

function styleOf({ fg, bg, fg_truecolor, bg_truecolor, decorations }: Anser.AnserJsonEntry): Style {
  return {
    fg: colorOf(fg, fg_truecolor),
    bg: colorOf(bg, bg_truecolor),
    bold: decorations.includes('bold'),
    dim: decorations.includes('dim'),
    italic: decorations.includes('italic'),
    underline: decorations.includes('underline'),
    strike: decorations.includes('strikethrough'),
  };
}

function colorOf(className: string | null, rgb: string | null): Color | undefined {
  if (!className) return undefined;
  if (className === 'ansi-truecolor') return `#${Buffer.from((rgb ?? '').split(',').map(Number)).toString('hex')}`;
  const name = className.slice(className.lastIndexOf('-') + 1);
  if (className.includes('palette')) return Number(name);
  return NAMES.indexOf(name) + (className.includes('bright') ? 8 : 0);
}
