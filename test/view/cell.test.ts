import { expect, test } from 'vitest';
import type { CellOf } from '../../src/run/cells.js';
import type { NewCell } from '../../src/run/update.js';
import { activeLines, cellLines, rawLines, transcriptLines } from '../../src/view/cell.js';
import { messageRows } from '../../src/view/message.js';
import { command, draw, LONG, texts, VIEW } from './cells.js';

const HOOK: CellOf<'hook'> = { kind: 'hook', id: 'h', event: 'Stop', outcome: 'running', message: 'wait', entries: [] };
const STEPS = [
  { text: 'a', state: 'done' },
  { text: 'b', state: 'doing' },
] as const;
const AGENT = {
  kind: 'agent',
  status: 'completed',
  agents: [{ threadId: 't1', state: 'completed', message: 'all\ndone' }],
} as const;

test.each<[NewCell, string[]]>([
  [{ kind: 'user', text: 'a\n\n  b\n', images: ['x.png'] }, ['', '› [Image #1]', '  a', '', '    b', '']],
  [{ kind: 'message', text: 'a\n\nb' }, ['• a', '', '  b']],
  [{ kind: 'message', text: '' }, []],
  [{ kind: 'reasoning', text: '**Title**\n\nBody' }, ['• Body']],
  [{ kind: 'reasoning', text: '**Title**' }, []],
  [{ kind: 'plan', text: '# Plan' }, ['• Proposed Plan', '', '', '  # Plan', '']],
  [{ kind: 'todo', note: 'Why', steps: STEPS }, ['• Updated Plan', '  └ Why', '    ✔ a', '    □ b']],
  [{ kind: 'todo', steps: [] }, ['• Updated Plan', '  └ (no steps provided)']],
  [{ kind: 'webSearch', status: 'running', detail: '' }, ['• Searching the web']],
  [{ kind: 'webSearch', status: 'completed', detail: 'ink' }, ['• Searched the web for ink']],
  [{ kind: 'webSearch', status: 'interrupted', detail: 'ink' }, ['• Interrupted web search for ink']],
  [{ kind: 'image', status: 'completed', action: 'view', path: '/h/demo/p.png' }, ['• Viewed Image', '  └ p.png']],
  [
    { kind: 'image', status: 'completed', action: 'generate', prompt: 'cat', path: '/a b.png' },
    ['• Generated Image:', '  └ cat', '  └ Saved to: file:///a%20b.png'],
  ],
  [{ kind: 'image', status: 'failed', action: 'generate' }, ['• Failed image generation']],
  [{ ...AGENT, tool: 'spawnAgent', prompt: 'go', model: 'm', effort: 'low' }, ['• Spawned t1 (m low)', '  └ go']],
  [{ ...AGENT, tool: 'wait', status: 'running' }, ['• Waiting for t1']],
  [{ ...AGENT, tool: 'wait' }, ['• Finished waiting', '  └ t1: Completed - all done']],
  [{ ...AGENT, tool: 'wait', agents: [] }, ['• Finished waiting']],
  [{ ...AGENT, tool: 'wait', agents: [{ threadId: 't1' }] }, ['• Finished waiting', '  └ No agents completed yet']],
  [{ ...AGENT, tool: 'constructor' }, ['• Called constructor on t1']],
  [{ kind: 'review', phase: 'started', text: 'main' }, ['>> Code review started: main <<']],
  [{ kind: 'compaction', status: 'completed' }, ['• Context compacted']],
  [{ kind: 'compaction', status: 'unfinished' }, ['• Unfinished compaction']],
  [{ ...HOOK, outcome: 'completed' }, []],
  [
    { ...HOOK, outcome: 'blocked', entries: [{ kind: 'context', text: 'a\nb' }] },
    ['• Stop hook (blocked)', '  hook context: a', '    b'],
  ],
  [
    {
      kind: 'questions',
      questions: [
        { question: 'A?', answers: ['x', 'user_note: y'] },
        { question: 'B?', answers: [] },
      ],
    },
    ['• Questions 1/2 answered', '  • A?', '    answer: x', '    note: y', '  • B? (unanswered)'],
  ],
  [{ kind: 'terminal', command: 'cat', input: '' }, ['• Waited for background terminal · cat']],
  [
    { kind: 'terminal', command: 'cat', input: 'a\n\x03' },
    ['↳ Interacted with background terminal · cat', '  └ a', '    ^C'],
  ],
  [{ kind: 'notice', level: 'info', text: 'Done', hint: 'more' }, ['• Done more']],
  [{ kind: 'notice', level: 'warning', text: LONG }, [`⚠ ${LONG.slice(0, 78)}`, '  through the forest']],
  [{ kind: 'notice', level: 'error', text: LONG }, [`■ ${LONG.slice(0, 78)}`, 'through the forest']],
  [{ kind: 'separator', workedMs: 60_900 }, ['─'.repeat(80)]],
  [{ kind: 'separator', workedMs: 125_000 }, ['─ Worked for 2m 05s '.padEnd(80, '─')]],
  [{ kind: 'unknown', name: 'teleport' }, ['• teleport (not shown)']],
])('%j', (cell, rows) => {
  expect(draw({ ...cell, id: 'c' })).toEqual(rows);
});

test('the header leaves out what is unknown, and fits a narrow terminal', () => {
  const session = { codexVersion: '0.141.0', model: 'gpt-5.5', cwd: '/h/demo' };
  expect(draw({ kind: 'header', id: 'h', session, unrestricted: true })).toEqual([
    '╭─────────────────────────────────────────╮',
    '│ >_ codex-ink (Codex v0.141.0)           │',
    '│                                         │',
    '│ model:       gpt-5.5   /model to change │',
    '│ directory:   ~/demo                     │',
    '│ permissions: YOLO mode                  │',
    '╰─────────────────────────────────────────╯',
  ]);
  expect(draw({ kind: 'header', id: 'h', session: {} }).slice(1, -1)).toEqual(['│ >_ codex-ink │']);
  expect(draw({ kind: 'header', id: 'h', session, readOnly: true }).join()).not.toContain('/model');
  expect(draw({ kind: 'header', id: 'h', session }, { width: 20 }).join()).toMatch(/v0\.141\.0.*gpt-5\.5.*~\/demo/);
});

test("a user's message is tinted, padding included, where the background is known", () => {
  const lines = cellLines(
    { kind: 'user', id: 'u', text: 'hi' },
    { ...VIEW, theme: { depth: 24, background: [30, 30, 30] } },
  );
  expect(lines.map((line) => line.at(-1)?.style.bg)).toEqual(['#393939', '#393939', '#393939']);
});

test('without colour, a step in progress says so', () => {
  expect(draw({ kind: 'todo', id: 't', steps: STEPS }, { theme: { depth: 1 } })).toContain('    □ b (in progress)');
});

test('a message printed in pieces has one bullet', () => {
  const row = [{ text: 'a', style: {} }];
  expect(texts([...messageRows([row], true), ...messageRows([[], row], false)])).toEqual(['• a', '', '  a']);
});

test('the transcript has title-only reasoning, and raw has the Markdown source', () => {
  expect(texts(transcriptLines({ kind: 'reasoning', id: 'r', text: '**Title**' }, VIEW))).toEqual(['• Title']);
  expect(texts(rawLines({ kind: 'message', id: 'm', text: `**a** ${LONG}` }, VIEW))).toEqual([`**a** ${LONG}`]);
  expect(rawLines({ kind: 'separator', id: 's' }, VIEW)).toEqual([]);
});

test('active cells each follow a blank row, and like hooks merge', () => {
  const cells = [
    command('make', '', { status: 'running' }),
    { kind: 'message', id: 'm', text: '' } as const,
    HOOK,
    HOOK,
    { ...HOOK, message: undefined },
  ];
  expect(texts(activeLines(cells, VIEW))).toEqual([
    '',
    '• Running make',
    '',
    '• Running 2 Stop hooks: wait',
    '',
    '• Running Stop hook',
  ]);
});
