import { expect, test } from 'vitest';
import type { CellOf } from '../../src/run/cells.js';
import { cellLines } from '../../src/view/cell.js';
import { draw, LONG, styleOf, VIEW } from './cells.js';

const CALL: CellOf<'mcp'> = {
  kind: 'mcp',
  id: 'm',
  status: 'completed',
  server: 'docs',
  tool: 'find',
  arguments: '{}',
};
const saying = (text: string): CellOf<'mcp'> => ({ ...CALL, content: [{ kind: 'text', text }] });

test('JSON goes on one spaced line, with its keys and numbers as they were', () => {
  const json = '{\n "z": 12345678901234567890,\n "1": [1,{"b":"x,y: \\"z"}]\n}';
  expect(draw(saying(json))[1]).toBe('  └ {"z": 12345678901234567890, "1": [1, {"b": "x,y: \\"z"}]}');
  expect(draw(saying('[not,json]'))[1]).toBe('  └ [not,json]');
});

test('a result is cut by characters and hangs, unless the view is full', () => {
  const cell = saying('lorem ipsum well-known dolor '.repeat(60));
  const rows = draw(cell, { width: 60 });
  expect([rows[2], rows[6]]).toEqual([
    '        dolor lorem ipsum well-known dolor lorem ipsum well-',
    '        lorem ipsum...',
  ]);
  expect(draw(cell, { detail: 'full' }).join('').split('lorem')).toHaveLength(61);
});

test('a call that does not fit goes under its title', () => {
  expect(draw({ ...saying('ok'), arguments: `{"q":"${LONG}"}` })).toEqual([
    '• Called',
    '  └ docs.find({"q":"the quick well-known brown fox jumps over the lazy dog and/',
    '        or keeps on running through the forest"})',
    '    ok',
  ]);
});

test('blocks that are not text are named', () => {
  const content = [{ kind: 'link', uri: 'a' }, { kind: 'resource', uri: 'b' }, { kind: 'image' }] as const;
  expect(draw({ ...CALL, content }).slice(1)).toEqual([
    '  └ link: a',
    '    embedded resource: b',
    '    <image content>',
    '',
    'tool result (image output)',
  ]);
});

test('a failure is red, and is said in words where there is no colour', () => {
  const cell = { ...saying('offline'), status: 'failed' } as const;
  expect(styleOf(cellLines(cell, VIEW), '•')?.fg).toBe(1);
  expect(draw(cell, { theme: { depth: 1 } })[0]).toBe('• Called docs.find({}) (failed)');
  expect(draw({ ...CALL, status: 'failed', error: 'a\n\nb' }).slice(1)).toEqual(['  └ Error: a', '        b']);
});

test('only a call that ended reads Called', () => {
  expect(draw({ ...CALL, status: 'running' })).toEqual(['• Calling docs.find({})']);
  expect(draw({ ...CALL, status: 'unfinished' })).toEqual(['• Unfinished docs.find({})']);
  expect(draw(CALL)[1]).toBe('  └ Error: MCP tool call completed without a result');
});
