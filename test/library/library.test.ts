import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { expect, test } from 'vitest';
import {
  createExecDecoder,
  EMPTY_RUN,
  readSteps,
  readWhole,
  renderMarkdown,
  renderText,
  type Step,
  UserError,
  update,
} from '../../src/index.js';
import { recordsOf } from '../protocol/play.js';
import { PROJECT } from '../support/paths.js';

const fixture = (name: string): string => path.join(PROJECT, 'fixtures', name);
const STREAM = 'codex-0.177.4/commands.exec.jsonl';

test('a path, a stream and the decoder with the reducer give the same cells', async () => {
  const whole = await readWhole(fixture(STREAM));
  expect(whole.cells.filter(({ kind }) => kind === 'command')).toHaveLength(6);
  expect(await readWhole(fs.createReadStream(fixture(STREAM), 'utf8'))).toEqual(whole);

  const read: Step[] = [];
  for await (const step of readSteps(fixture(STREAM))) read.push(step);
  expect(read.flatMap(({ committed }) => committed)).toEqual(whole.cells);

  const decode = createExecDecoder();
  const reduced: Step[] = [];
  for (const event of recordsOf(STREAM).flatMap((record) => decode(record))) {
    reduced.push(update(reduced.at(-1)?.run ?? EMPTY_RUN, event));
  }
  expect(reduced.flatMap(({ committed }) => committed)).toEqual(whole.cells);
});

test('a live stream gives a timed step before it ends', async () => {
  const stream = new PassThrough();
  const steps = readSteps(stream);
  stream.write('{"type":"turn.started"}\n');
  expect((await steps.next()).value.run.turn).toMatchObject({ title: 'Working', startedAt: expect.any(Number) });
  stream.end();
  expect((await steps.next()).value.run.outcome).toBe('unfinished');
});

test('input that is not a run is a UserError', async () => {
  await expect(readWhole(Readable.from([Buffer.from('{"a":1}\n')]))).rejects.toThrow(UserError);
  await expect(readWhole(fixture('missing.jsonl'))).rejects.toThrow(/Cannot read .*missing\.jsonl/);
});

test('the renderers take their options', async () => {
  const { cells, run } = await readWhole(fixture('codex-0.177.4/patches.rollout.jsonl'));
  expect(renderText(cells, { run })).toMatch(/• Edited src\/math\.ts \(\+1 -1\)\n.*\nTurn completed · .*\n$/s);
  expect(renderText(cells)).not.toMatch(/Turn completed|\x1b/);
  expect(renderText(cells, { color: true })).toContain('\x1b[');
  expect(renderText(cells, { width: 30 })).not.toMatch(/.{31}/);
  expect(renderMarkdown(cells)).toContain('```diff');
  expect(renderMarkdown(cells, { detail: 'compact' })).not.toContain('```diff');
  expect(renderMarkdown(cells, { run, summary: true })).toContain('**Files changed:** 4');
  expect(() => renderText(cells, { summary: true })).toThrow('needs the `run` option');
});

test('a stream that fails at once rejects, and one that is left is closed', async () => {
  await expect(readWhole(new PassThrough().destroy(new Error('Gone')))).rejects.toThrow('Gone');
  const stream = new PassThrough();
  stream.write('{"type":"turn.started"}\n');
  for await (const _ of readSteps(stream)) break;
  expect(stream.destroyed).toBe(true);
});

test('a missing file is an error to catch, even while the decoder is still loading', () => {
  const script = `import { readWhole } from './src/index.ts'; readWhole('missing').catch((e) => console.log(e.message))`;
  const said = execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', script], { cwd: PROJECT });
  expect(String(said)).toBe('Cannot read missing: no such file or directory.\n');
});

test('a fractional width is rounded down', async () => {
  const { cells } = await readWhole(fixture(STREAM));
  expect(renderText(cells, { width: 10.5 })).toBe(renderText(cells, { width: 10 }));
});
