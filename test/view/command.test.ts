import { describe, expect, test } from 'vitest';
import { cellLines, rawLines, transcriptLines } from '../../src/view/cell.js';
import { command, draw, failed, LONG, seq, styleOf, texts, VIEW } from './cells.js';

const marker = (count: number): string => `    … +${count} lines (ctrl + t to view transcript)`;

describe('header', () => {
  test.each([
    ['running', ['• Running make']],
    ['completed', ['• Ran make', '  └ (no output)']],
    ['declined', ['• Declined make']],
    ['interrupted', ['• Interrupted make']],
    ['unfinished', ['• Unfinished make']],
    ['background', ['• Started in background make']],
  ] as const)('a command that is %s says so', (status, rows) => {
    expect(draw(command('make', '', { status }))).toEqual(rows);
  });

  test('the bullet is green only for a recorded success, and shimmers only when animated', () => {
    const bullet = (fields: object, animations = false): unknown =>
      styleOf(cellLines(command('make', '', fields), { ...VIEW, animations }), '•');
    expect(bullet({})).toEqual({ bold: true, fg: 2 });
    expect(bullet({ status: 'failed', exitCode: 2 })).toEqual({ bold: true, fg: 1 });
    expect(bullet({ exitCode: undefined })).toEqual({ dim: true });
    expect(bullet({ status: 'running' })).toEqual({ dim: true });
    expect(bullet({ status: 'running' }, true)).toEqual({ bold: true, shimmer: true });
  });

  test('a failure ends in its exit code, on a row of its own if need be', () => {
    expect(draw(failed('make', 2))[0]).toBe('• Ran make (exit 2)');
    expect(draw(failed('make\nmake test', 2)).slice(0, 2)).toEqual(['• Ran make', '  │ make test (exit 2)']);
    expect(draw(failed('make install', 2), { width: 20 }).slice(0, 2)).toEqual(['• Ran make install', '  │ (exit 2)']);
    expect(draw(command('make', '', { status: 'failed', exitCode: undefined }))[0]).toBe('• Ran make (failed)');
  });

  test('two continuation rows show, and the rest are counted', () => {
    const script =
      'echo --some-very-long-flag-name=another-long-hyphenated-value --second-very-long-flag-name=more-hyphenated-stuff /usr/local/share/some/deep/path/to/a/file/somewhere/else.txt';
    expect(draw(command(script), { width: 60 }).slice(0, 4)).toEqual([
      '• Ran echo',
      '  │ --some-very-long-flag-name=another-long-hyphenated-val',
      '  │ ue',
      '  │ … +3 lines',
    ]);
    expect(draw(command('a\n\nb\nc\nd\n')).slice(0, 4)).toEqual(['• Ran a', '  │', '  │ b', '  │ … +2 lines']);
  });

  test('a title that leaves no room puts the command below it', () => {
    const cell = command('npm run dev', '', { status: 'background' });
    expect(draw(cell, { width: 24 })).toEqual(['• Started in background', '  │ npm run dev']);
  });
});

describe('output', () => {
  test.each([
    [6, 5, 2, 2, 2],
    [10, 5, 2, 6, 2],
    [11, 5, 2, 7, 2],
    [100, 5, 2, 96, 2],
    [51, 50, 24, 2, 25],
    [200, 50, 24, 151, 25],
    [3, 1, 0, 3, 0],
    [3, 0, 0, 3, 0],
  ])('%i lines in %i rows: %i, then +%i, then %i', (count, outputLines, head, hidden, tail) => {
    const all = seq(count)
      .trimEnd()
      .split('\n')
      .map((line, index) => (index === 0 ? `  └ ${line}` : `    ${line}`));
    const rows = draw(command('seq', seq(count)), { outputLines }).slice(1);
    expect(rows).toEqual([...all.slice(0, head), marker(hidden), ...all.slice(count - tail)]);
  });

  test('five lines show whole', () => {
    expect(draw(command('seq', seq(5))).slice(1)).toEqual(['  └ 1', '    2', '    3', '    4', '    5']);
  });

  test('a marker that wraps takes its rows from the head', () => {
    const rows = draw(command('seq', seq(100)), { width: 40 }).slice(1);
    expect(rows).toEqual(['  └ 1', '    … +98 lines (ctrl + t to view', '    transcript)', '    99', '    100']);
  });

  test('wrapped rows count as rows', () => {
    const rows = draw(command('x', `${LONG}\n`.repeat(3)));
    expect(rows).toHaveLength(6);
    expect(rows[3]).toBe(marker(2));
  });

  test('a URL stays whole and costs its real height', () => {
    const url = `https://example.com/${'a'.repeat(80)}`;
    const rows = draw(command('x', `1\n${url}\n2\n3\n4\n${url}\n`), { width: 60 });
    expect(rows.slice(1)).toEqual(['  └ 1', marker(4), `    ${url}`]);
  });

  test('the hint follows the key, and goes with it', () => {
    expect(draw(command('seq', seq(9)), { transcriptKey: 'f2' })).toContain('    … +5 lines (f2 to view transcript)');
    expect(draw(command('seq', seq(9)), { transcriptKey: undefined })).toContain('    … +5 lines');
  });

  test('a running command shows its latest lines', () => {
    const rows = draw(command('seq', seq(40), { status: 'running' }));
    expect(rows).toEqual(['• Running seq', marker(36), '    37', '    38', '    39', '    40']);
  });

  test("the user's own command gets 50 rows", () => {
    const rows = draw(command('seq', seq(60), { byUser: true }));
    expect([rows[0], rows[25], rows.length]).toEqual(['• You ran seq', marker(11), 51]);
  });

  test('blank lines stay, a progress bar shows its last state, and colour is dimmed', () => {
    const cell = command('x', '\n10%\r100%\r\n\x1b[31mred\x1b[0m\n');
    expect(draw(cell).slice(1)).toEqual(['  └', '    100%', '    red']);
    expect(styleOf(cellLines(cell, VIEW), 'red')).toMatchObject({ fg: 1, dim: true });
  });

  test('lines that were not kept are counted, and the transcript says that some are missing', () => {
    const cell = command('seq', seq(500_000));
    expect(draw(cell).slice(1)).toEqual(['  └ 1', '    2', marker(499_996), '    499999', '    500000']);
    const small = { ...cell, output: { head: 'a', tail: 'z', omittedChars: 900, omittedLines: 9 } };
    expect(texts(transcriptLines(small, VIEW)).join('\n')).toMatch(/^a\n.*900.*\nz$/m);
  });

  test('one huge line shows its two ends', () => {
    const rows = draw(command('x', `start${'x'.repeat(76 * 20_000 - 5)}end`));
    expect(rows.slice(1)).toEqual([
      `  └ start${'x'.repeat(71)}`,
      `    ${'x'.repeat(76)}`,
      marker(19_997),
      `    ${'x'.repeat(76)}`,
      '    end',
    ]);
    expect(draw(command('x', `${'fetch 1%\r'.repeat(100_000)}done`)).slice(1)).toEqual(['  └ done']);
  });
});

describe('other views', () => {
  test('compact is one row, unless the command failed', () => {
    expect(draw(command('a\nb', seq(9)), { detail: 'compact' })).toEqual(['• Ran a …']);
    expect(draw(failed('a', 1, 'why'), { detail: 'compact' })).toEqual(['• Ran a (exit 1)', '  └ why']);
  });

  test('full cuts nothing', () => {
    expect(draw(command('a\nb\nc\nd\ne', seq(30)), { detail: 'full' })).toHaveLength(35);
  });

  test.each([
    [{ durationMs: 4 }, '✓ • 4ms'],
    [{ status: 'failed', exitCode: 2, durationMs: 2000 }, '✗ (2) • 2.00s'],
    [{}, '✓'],
    [{ exitCode: undefined }, 'Exit code not recorded'],
    [{ status: 'interrupted', durationMs: 75_000 }, 'Interrupted • 1m 15s'],
    [{ status: 'running' }, 'out'],
  ] as const)('the transcript of %j ends in %s', (fields, last) => {
    const rows = texts(transcriptLines(command('a\nb', 'out\n', fields), VIEW));
    expect([...rows.slice(0, 3), rows.at(-1)]).toEqual(['$ a', '    b', 'out', last]);
  });

  test('raw is neither styled nor wrapped', () => {
    const lines = rawLines(command(`echo ${LONG}`, `\x1b[31m${LONG}`), VIEW);
    expect(lines).toEqual([`$ echo ${LONG}`, LONG, '✓'].map((text) => [{ text, style: {} }]));
  });
});
