import type { HeaderCell } from '../run/cells.js';
import { BLANK, BOLD, CYAN, DIM, type Line, MAGENTA, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import type { ViewContext } from './context.js';
import { homePath, shortFolder } from './format.js';

const WIDEST = 56;
// With less room than this beside the labels, the values go without them.
const LEAST_ROOM = 12;

/** The box that opens a session. What is unknown is left out. */
export function headerLines(cell: HeaderCell, view: ViewContext): Line[] {
  const room = Math.min(view.width - 4, WIDEST);
  const { codexVersion } = cell.session;
  const name = [span('>_ ', DIM), span('codex-ink', BOLD)];
  const title = codexVersion ? ifItFits(name, [span(` (Codex v${codexVersion})`, DIM)], room) : name;
  const version: Line[] = codexVersion && title === name ? [[span(`Codex v${codexVersion}`, DIM)]] : [];
  const facts = factLines(cell, room, view);
  const lines = [title, ...version, ...(facts.length > 0 ? [BLANK, ...facts] : [])];
  return boxed(lines.map((line) => truncateLine(line, room)));
}

function factLines({ session, unrestricted, readOnly }: HeaderCell, room: number, view: ViewContext): Line[] {
  const { model, effort, cwd } = session;
  const labelWidth = (unrestricted ? 'permissions: ' : 'directory: ').length;
  const label = (text: string): Line =>
    room - labelWidth < LEAST_ROOM ? [] : [span(`${text}:`.padEnd(labelWidth), DIM)];
  const lines: Line[] = [];
  if (model) {
    const line = [...label('model'), span(effort ? `${model} ${effort}` : model)];
    lines.push(readOnly ? line : ifItFits(line, [span('   '), span('/model', CYAN), span(' to change', DIM)], room));
  }
  if (cwd)
    lines.push([
      ...label('directory'),
      span(shortFolder(homePath(cwd, view.home), room - lineWidth(label('directory')))),
    ]);
  if (unrestricted) lines.push([...label('permissions'), span('YOLO mode', { ...BOLD, ...MAGENTA })]);
  return lines;
}

function ifItFits(line: Line, extra: Line, room: number): Line {
  return lineWidth(line) + lineWidth(extra) <= room ? [...line, ...extra] : line;
}

export function boxed(lines: readonly Line[]): Line[] {
  const inner = Math.max(...lines.map(lineWidth));
  const edge = '─'.repeat(inner + 2);
  const rows = lines.map((line) => [span('│ ', DIM), ...line, span(`${' '.repeat(inner - lineWidth(line))} │`, DIM)]);
  return [[span(`╭${edge}╮`, DIM)], ...rows, [span(`╰${edge}╯`, DIM)]];
}
