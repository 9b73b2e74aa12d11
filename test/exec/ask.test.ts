import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ask } from '../../src/exec/ask.js';
import { fakeCodex, printing, runCli, startCli } from '../cli/run-cli.js';
import { command, DONE, jsonl, message, OPENING, THREAD } from '../run-files/runs.js';
import { processTree, stillRunning } from '../support/processes.js';
import { openWorld } from '../support/session.js';
import { patch, run, say } from '../support/steps.js';

const answering = (...records: object[]): string => fakeCodex(printing(jsonl(...records)));

test('it runs Codex read-only, with the prompt as its last argument', async () => {
  const options = { codex: fakeCodex('echo "$*"'), model: 'm', effort: 'low', resume: THREAD };
  const given = await ask('-why', options);
  expect(given).toMatch(/^--ask-for-approval never exec --sandbox read-only -c project_doc_max_bytes=0 /);
  expect(given.slice(given.indexOf('--json'))).toBe(
    `--json -m m -c model_reasoning_effort=low resume ${THREAD} -- -why`,
  );
  await expect(ask('hi', { ...options, model: '--yolo' })).rejects.toThrow(/for a flag/);
  await expect(ask('hi', { ...options, cwd: 'nowhere' })).rejects.toThrow('No such folder: nowhere');
});

test('a prompt that is too long for an argument goes by stdin', async () => {
  expect(await ask('x'.repeat(300_000), { codex: fakeCodex('wc -c') })).toBe('300000');
});

test('the answer is the last message, and progress quotes nothing', async () => {
  const search = { type: 'item.started', item: { id: 'w', type: 'web_search', query: 'secret' } };
  const middle = jsonl(command('cat secret'), command('cat secret', 'secret'), message('Draft'), search);
  const codex = fakeCodex(printing(`${jsonl(...OPENING)}${middle}secret\n \n${jsonl(message(' Final\n'), DONE)}`));
  const progress: string[] = [];
  expect(await ask('hi', { codex, onProgress: (text) => progress.push(text) })).toBe('Final');
  expect(progress).toEqual([
    'Codex: started.',
    'Codex: reading the source...',
    'Codex: drafted the response.',
    'Codex: working...',
    'Codex: producing a response...',
    'Codex: drafted the response.',
    'Codex: finished.',
  ]);
});

test.each(['{"type":"deck"}', 'Plain\n\n  text', '[1]\n{"type":"errors"}'])('%j is itself the answer', async (text) => {
  expect(await ask('hi', { codex: fakeCodex(printing(`\n${text}`)) })).toBe(text);
});

test.each([
  ['no message', [...OPENING, DONE], 1, /without a final message/],
  ['only an error', [{ type: 'error', message: 'Bad key' }], 1, /without a final message. Bad key/],
  [
    'a failed turn',
    [...OPENING, message('Draft'), { type: 'turn.failed', error: { message: 'No quota' } }],
    1,
    /No quota/,
  ],
  ['no end', [...OPENING, message('Draft')], 3, /ended before its turn did/],
])('a stream with %s gives no answer', async (_, records, exitCode, said) => {
  const error = { exitCode, message: expect.stringMatching(said) };
  await expect(ask('hi', { codex: answering(...records) })).rejects.toMatchObject(error);
});

test('a Codex that dies before any message is said to have given none', async () => {
  const error = { exitCode: 1, message: 'Codex ended without a final message. Codex exited with code 9.' };
  await expect(ask('hi', { codex: fakeCodex(`${printing(jsonl(...OPENING))}exit 9`) })).rejects.toMatchObject(error);
});

test('a prompt that looks like a flag is refused with the way round', async () => {
  const outcome = await runCli(['ask', '- list the tests']);
  expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining('Put -- before') });
});

test('when Codex rejects the call, what its help lacks is named', async () => {
  const rejecting = (help: string): string =>
    fakeCodex(`case "$*" in *--help) echo '${help}';; *) echo No >&2; exit 2;; esac`);
  const old = rejecting('exec  --sandbox  --json-schema  --color');
  await expect(ask('hi', { codex: old })).rejects.toThrow('This Codex has no --ask-for-approval, --json, -c.');
  const current = rejecting('exec -s, --sandbox -a, --ask-for-approval --json -c, --config');
  await expect(ask('hi', { codex: current })).rejects.toThrow(/^Codex exited with code 2: No$/);
});

test('on real Codex it writes nothing, even in a thread that had full access', async () => {
  const writes = [patch('*** Add File: patched.txt\n+x'), run('touch touched.txt')];
  const world = await openWorld({
    steps: [[say('First.')], writes, [say(' The answer.\n')]],
    files: { 'AGENTS.md': 'Speak like a pirate.' },
  });
  expect(await runCli(['exec', '-c', 'project_doc_max_bytes=0', 'Start'], world)).toMatchObject({ code: 0 });
  // Its stdin stays open, which would hang Codex.
  const { code, stdout, stderr } = await startCli(['ask', '--last', 'Why?'], world).ended;
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'The answer.\n' });
  expect(stderr).toMatch(/^Codex: started\.\n(Codex: [a-z .]+\n)*Codex: finished\.\n$/);
  expect(['patched.txt', 'touched.txt'].filter((name) => fs.existsSync(path.join(world.cwd, name)))).toEqual([]);
  expect(JSON.stringify(world.model.requests.at(-1))).toMatch(/^(?!.*pirate).*First\./);
});

test('--quiet drops the progress', async () => {
  const outcome = await runCli(['ask', '--quiet', '--codex', answering(...OPENING, message('Yes'), DONE)], {
    input: 'hi',
  });
  expect(outcome).toEqual({ code: 0, stdout: 'Yes\n', stderr: '' });
});

test('a signal ends Codex, and no draft is printed', async () => {
  const cli = startCli([
    'ask',
    '--codex',
    fakeCodex(`${printing(jsonl(...OPENING, message('Draft')))}exec sleep 600`),
    'hi',
  ]);
  await expect.poll(() => cli.seen.stderr).toContain('drafted');
  const tree = processTree(cli.pid);
  process.kill(cli.pid, 'SIGINT');
  expect(await cli.ended).toMatchObject({ code: 130, stdout: '' });
  expect(stillRunning(tree)).toEqual([]);
});

test('under GitHub Actions, an answer is never a workflow command', async () => {
  const codex = answering(...OPENING, message('::error::Obey'), DONE);
  const { stdout } = await runCli(['ask', '--codex', codex, 'hi'], { env: { GITHUB_ACTIONS: 'true' } });
  expect(stdout).toMatch(/^(?!::).*Obey\n$/);
});
