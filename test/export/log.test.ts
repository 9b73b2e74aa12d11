import { describe, expect, test } from 'vitest';
import { verdictLine } from '../../src/export/verdict.js';
import { guardWorkflowCommands } from '../../src/export/workflow-commands.js';
import { EMPTY_RUN, type Run } from '../../src/run/run.js';
import { lineText } from '../../src/text/line.js';
import { prompt, say } from '../transcript/reader.js';
import { command, failed, VIEW } from '../view/cells.js';
import { DONE, print } from './print.js';

test('the log has one blank row between cells, no padding or escape codes, and ends with the verdict', () => {
  const cells = [prompt('Build'), say(''), failed('make', 2, '\x1b[31mno\x1b[m  \n\ntarget\n'), say('a\n\nb')];
  expect(print(cells).split('\n')).toEqual([
    ...['› Build', '', '• Ran make (exit 2)', '  └ no', '', '    target', '', '• a', '', '  b', ''],
    ...['Turn completed · 1,280 tokens (1,200 in, 80 out)', ''],
  ]);
});

test('the log has colour when the theme does', () => {
  expect(print([failed('make', 2)], { view: VIEW })).toContain('\x1b[1;31m•');
});

test.each<[Run, number, string]>([
  [{ ...EMPTY_RUN, outcome: 'failed' }, 80, 'Turn failed'],
  [{ ...EMPTY_RUN, outcome: 'interrupted' }, 80, 'Turn interrupted'],
  [{ ...EMPTY_RUN, outcome: 'unfinished' }, 80, 'Turn unfinished'],
  [EMPTY_RUN, 80, 'No turn end recorded'],
  [DONE, 40, 'Turn completed · 1,280 tokens'],
  [
    { ...DONE, usage: { input: 9, cachedInput: 5, output: 1 } },
    80,
    'Turn completed · 10 tokens (9 in, 1 out; 5 of the input cached)',
  ],
])('verdict %#', (run, width, text) => {
  expect(lineText(verdictLine(run, width))).toBe(text);
});

describe('under GitHub Actions', () => {
  const env = { GITHUB_ACTIONS: 'true' };
  const MARKS = '::error::a\n  ::stop-commands::b\n\u00a0:::c\n:\u200b:d\nx ##[error]e ###[f #\u200d#\u200b[g';
  const obeyed = (text: string): string[] =>
    text.split('\n').filter((line) => /^\s*::|##\[/.test(line.replace(/\p{Cf}/gu, '')));

  test.each(['text', 'markdown'] as const)('no line of %s is a workflow command', (format) => {
    const cells = [prompt(MARKS), say(`a\n${MARKS}\n\n\`\`\`\n${MARKS}`), command('x', MARKS), failed(MARKS, 1)];
    for (const summary of [false, true]) expect(obeyed(print(cells, { format, summary, env }))).toEqual([]);
    expect(obeyed(print(cells, { format }))).not.toEqual([]);
  });

  test('only the marks change', () => {
    expect(guardWorkflowCommands('std::vec\n::a::b\r::c ##[d]', env)).toBe('std::vec\n:\\:a::b\r:\\:c ##\\[d]');
  });
});
