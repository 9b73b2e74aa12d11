import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Action, FileChange } from '../../src/protocol/items.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import type { NewCell } from '../../src/run/update.js';
import { type Line, lineText } from '../../src/text/line.js';
import { hasUrl } from '../../src/text/url.js';
import { lineWidth } from '../../src/text/width.js';
import { cellLines, rawLines, transcriptLines } from '../../src/view/cell.js';
import { footerLine } from '../../src/view/footer.js';
import { pendingLines } from '../../src/view/pending.js';
import { pinnedQuestionLines } from '../../src/view/questions.js';
import { statusLines } from '../../src/view/status.js';
import { terminalListLines } from '../../src/view/terminals.js';
import { FUZZ } from '../support/fuzz.js';
import { command, explore, VIEW } from './cells.js';

const CONTROL = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/;
const PIECES = [
  ...[
    ' ',
    '    ',
    '\n',
    '\r',
    '\t',
    'word',
    'well-known',
    '/',
    '(',
    '.',
    '**',
    'x'.repeat(45),
    '日本語',
    '🙂',
    '👩‍👩‍👧',
    'e\u0301',
  ],
  ...[
    '\x1b[31m',
    '\x1b[2J',
    '\x1b]0;title\x07',
    '\x1b',
    '\x9b',
    '\x00',
    '\u202e',
    '\u2028',
    '\n+',
    '\n-',
    '\n@@ -9 +99999 @@\n',
  ],
];
const foreign = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 25, size: 'max' });
const statuses = fc.constantFrom(
  'running',
  'completed',
  'failed',
  'declined',
  'interrupted',
  'unfinished',
  'background',
);
const views = fc.record({
  width: fc.oneof(fc.integer({ min: 20, max: 30 }), fc.integer({ min: 20, max: 200 })),
  detail: fc.constantFrom('compact', 'normal', 'full'),
  outputLines: fc.nat(8),
  animations: fc.boolean(),
  theme: fc.record({ depth: fc.constantFrom(1, 4, 8, 24), background: fc.constant([0, 0, 0] as const) }),
});

test('no row is wider than the terminal, and no control of a foreign field survives', () => {
  const property = fc.property(foreign, foreign, statuses, views, (a, b, status, fields) => {
    const view = { ...VIEW, ...fields };
    const call = command(a, b, { status, exitCode: 127, durationMs: 4_000_000 });
    const actions: Action[] = [
      { kind: 'read', command: a, name: a, path: b },
      { kind: 'search', command: a, query: a, path: b },
    ];
    const changes: FileChange[] = [
      { kind: 'update', path: a, movedTo: `${b}.ts`, diff: b },
      { kind: 'add', path: b, diff: a },
    ];
    const cells: NewCell[] = [
      call,
      explore({ ...call, actions }, { ...call, actions: actions.slice(0, 1) }),
      { kind: 'header', session: { model: a, effort: b, cwd: b, codexVersion: a }, unrestricted: true },
      { kind: 'user', text: a, images: [b] },
      { kind: 'message', text: a },
      { kind: 'reasoning', text: `**${a}**${b}` },
      { kind: 'plan', text: a },
      { kind: 'todo', note: a, steps: [{ text: b, state: 'doing' }] },
      { kind: 'patch', status, changes, error: b },
      { kind: 'script', status, source: a, tools: [b], output: a, error: b },
      { kind: 'sleep', status, plannedMs: 40_000_000 },
      { kind: 'user', text: a, answers: [{ questionId: a, question: a, answer: b }] },
      { kind: 'agent', status, tool: 'report', agents: [{ threadId: a, name: a, message: b }] },
      { ...call, unsandboxed: true },
      { kind: 'diff', title: a, changes },
      {
        kind: 'mcp',
        status,
        server: a,
        tool: b,
        arguments: a,
        error: b,
        content: [{ kind: 'text', text: a }, { kind: 'link', uri: b }, { kind: 'image' }],
      },
      { kind: 'webSearch', status, detail: a },
      { kind: 'image', status, action: 'generate', path: a, prompt: b },
      { kind: 'agent', status, tool: a, prompt: b, agents: [{ threadId: a, state: b, message: a }] },
      { kind: 'review', phase: 'started', text: a },
      { kind: 'compaction', status },
      {
        kind: 'hook',
        event: a,
        outcome: status === 'running' ? status : 'failed',
        message: b,
        entries: [{ kind: b, text: a }],
      },
      { kind: 'questions', questions: [{ question: a, answers: [b] }] },
      { kind: 'terminal', command: a, input: b },
      { kind: 'notice', level: status === 'failed' ? 'error' : 'warning', text: a, hint: b },
      { kind: 'separator', workedMs: 4_000_000, files: 12, failures: 3 },
      { kind: 'unknown', name: a },
    ];
    const turn = {
      title: a,
      retry: { message: b, details: a },
      interrupting: false,
      answering: false,
      awaitingApproval: [],
      pausedMs: 0,
    };
    const options = { now: 0, interruptKey: 'esc', terminalHints: true };
    const withIds = cells.map((cell) => ({ ...cell, id: 'c' }));
    const rows = [
      ...withIds.flatMap((cell) => [...cellLines(cell, view), ...transcriptLines(cell, view)]),
      ...statusLines({ ...EMPTY_RUN, turn, terminals: [call] }, view, options),
      ...pendingLines({ steers: [a], queued: [b], interruptKey: 'esc', editKey: 'alt + ↑' }, view),
      ...pinnedQuestionLines([{ id: a, title: a, options: [] }], view, b),
      ...terminalListLines([call], view),
      footerLine(
        { model: a, effort: b, cwd: b, contextLeft: 5, planMode: true, cycleKey: 'shift+tab', vimMode: 'normal' },
        view,
      ),
    ];
    const isTooWide = (row: Line): boolean => lineWidth(row) > view.width && !hasUrl(lineText(row));
    expect(rows.filter(isTooWide).map(lineText)).toEqual([]);
    // Raw mode keeps tabs, for copying.
    const raw = withIds.flatMap((cell) => rawLines(cell, view)).map((row) => lineText(row).replaceAll('\t', ' '));
    const everything = [...rows.map(lineText), ...raw];
    expect(everything.filter((text) => CONTROL.test(text))).toEqual([]);
  });
  fc.assert(property, FUZZ);
});
