// Runs the demo in a terminal emulator and saves the cells of its screen as docs/demo.svg.
import fs from 'node:fs';
import path from 'node:path';
import { CLI, PROJECT } from '../test/support/paths.js';
import { runsOf, type StyledRun } from '../test/support/screen.js';
import { Terminal } from '../test/support/terminal.js';
import { createWorld } from '../test/support/world.js';
import { demoWorld, PROMPT } from './script.js';

const COLUMNS = 92;
const CELL = { width: 8.4, height: 18 };
const MARGIN = 16;
const [INK, PAPER] = ['#e5e5e5', '#1e1e1e'];
const PALETTE = '#000000 #f14c4c #23d18b #e5e510 #3b8eea #d670d6 #29b8db #e5e5e5'.split(' ');
const FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";

const world = await createWorld({ ...demoWorld(900), gatedSleep: true });
const terminal = new Terminal([process.execPath, CLI, PROMPT], { ...world, cols: COLUMNS, rows: 80 });
try {
  await terminal.waitFor(/reviewer · Running sleep.*\([2-9]s\)\n.*docs · Calling/);
  // The shimmer would dim some letters, and split their word into styles.
  await terminal.waitFor(() => /Asking.*for.*a.*second.*look.*esc to/.test(terminal.styled()));
  const rows = terminal.rows(runsOf).slice(0, terminal.text().split('\n').length);
  fs.writeFileSync(path.join(PROJECT, 'docs/demo.svg'), drawScreen(rows));
} finally {
  await terminal.close();
  world.close();
}

function drawScreen(rows: readonly StyledRun[][]): string {
  const size = `width="${offset(COLUMNS, CELL.width) + MARGIN}" height="${offset(rows.length, CELL.height) + MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONTS}" font-size="14" fill="${INK}">
<title>codex-ink while Codex fixes a failing test, with two agents at work</title>
<rect ${size} rx="8" fill="${PAPER}"/>
${rows.map((runs, row) => runs.map((run) => drawBackground(run, row) + drawText(run, row)).join('')).join('\n')}
</svg>
`;
}

function drawBackground({ style, column, width }: StyledRun, row: number): string {
  const fill = colorIn(style, 'bg');
  if (!fill) return '';
  const place = `x="${offset(column, CELL.width)}" y="${offset(row, CELL.height)}"`;
  return `<rect ${place} width="${(width * CELL.width).toFixed(1)}" height="${CELL.height}" fill="${fill}" shape-rendering="crispEdges"/>`;
}

/** Each word is placed on its own, so that columns line up in whichever font the reader has. */
function drawText({ style, column, text }: StyledRun, row: number): string {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const escaped = word.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const place = `x="${offset(column + index, CELL.width)}" y="${offset(row, CELL.height) + 14}"`;
    return `<text ${place} textLength="${(word.length * CELL.width).toFixed(1)}">${escaped}</text>`;
  });
  const fill = colorIn(style, 'fg');
  const attributes = [
    fill && ` fill="${fill}"`,
    style.includes('bold') && ' font-weight="bold"',
    style.includes('italic') && ' font-style="italic"',
    style.includes('dim') && ' opacity=".6"',
  ];
  return words.length === 0 ? '' : `<g${attributes.filter(Boolean).join('')}>${words.join('')}</g>`;
}

function colorIn(style: string, layer: 'fg' | 'bg'): string | undefined {
  const color = new RegExp(`${layer}=(\\S+)`).exec(style)?.[1];
  return color === undefined || color.startsWith('#') ? color : PALETTE[Number(color) % PALETTE.length];
}

function offset(cells: number, size: number): number {
  return Math.round((MARGIN + cells * size) * 10) / 10;
}
