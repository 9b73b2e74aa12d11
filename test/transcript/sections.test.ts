import { expect, test } from 'vitest';
import type { Cell } from '../../src/run/cells.js';
import { sectionsOf } from '../../src/transcript/sections.js';
import { transcriptLines } from '../../src/view/cell.js';
import { command, failed, LONG, seq, texts, VIEW } from '../view/cells.js';
import { say } from './reader.js';

const SECTION = `## Part\n\n${LONG}\n\n1. one\n\n1. two\n\n   more\n\n> quote\n\n~~~\nfenced\n\n\`\`\`\n\ntext\n~~~\n\n| a |\n|---|\n| b |\n\n`;

test.each<[string, Cell]>([
  ['output', failed('make', 2, `${LONG}\n\n`.repeat(500))],
  ['output that is still coming', command('make', seq(5000), { status: 'running' })],
  ['message', say(SECTION.repeat(100))],
  ['code block', say(`Look:\n\n\`\`\`\n${'code line\n\n'.repeat(5000)}\`\`\`\n\nDone.`)],
  ['message with a link defined at its start', say(`[a]: https://a.test\n\n${`${LONG} [b][a]\n\n`.repeat(200)}`)],
])('a long %s is drawn in pieces that add up to the whole', (_, cell) => {
  const sections = sectionsOf(cell);
  expect(sections.length).toBeGreaterThan(2);
  expect(texts(sections.flatMap((section) => section.lines(VIEW)))).toEqual([
    '',
    ...texts(transcriptLines(cell, VIEW)),
  ]);
});
