import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { appendPromptHistory, readPromptHistory } from '../../src/system/prompt-history.js';
import { scratchFolder } from './scratch.js';

test("prompts are saved privately, in Codex's format", async () => {
  const home = scratchFolder();
  const file = path.join(home, 'history.jsonl');
  expect(await readPromptHistory(home)).toEqual([]);
  writeFileSync(file, '', { mode: 0o644 });
  await appendPromptHistory(home, 'thread-1', 'two\nlines');
  expect(readFileSync(file, 'utf8')).toMatch(/^{"session_id":"thread-1","ts":\d{10},"text":"two\\nlines"}\n$/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await readPromptHistory(home)).toEqual(['two\nlines']);
});

test('only the end of a huge file is read, and broken lines are skipped', async () => {
  const home = scratchFolder();
  const file = path.join(home, 'history.jsonl');
  writeFileSync(file, '{"text":"ancient"}\n');
  truncateSync(file, 2 ** 30);
  appendFileSync(file, '\n{"text":"one"}\nnull\n{"text":3}\n{"text":"two"}\n{"te');
  expect(await readPromptHistory(home)).toEqual(['one', 'two']);
});

test('a huge paste hides no earlier prompt', async () => {
  const home = scratchFolder();
  for (const text of ['early', 'x'.repeat(5_000_000), 'late']) await appendPromptHistory(home, 'thread', text);
  expect((await readPromptHistory(home)).map((text) => text.slice(0, 5))).toEqual(['early', 'xxxxx', 'late']);
});

test('max_bytes drops the oldest whole prompts and never the newest, and `none` saves nothing', async () => {
  const home = scratchFolder();
  const prompts = Array.from({ length: 20 }, (_, index) => `prompt ${index}`);
  await Promise.all(prompts.map((text) => appendPromptHistory(home, 'thread', text, { max_bytes: 400 })));
  const saved = readFileSync(path.join(home, 'history.jsonl'), 'utf8');
  const kept = saved.split(/(?<=\n)/).map((line) => JSON.parse(line).text);
  expect(saved.length).toBeGreaterThan(250);
  expect(saved.length).toBeLessThanOrEqual(400);
  expect(kept).toEqual(prompts.slice(-kept.length));
  await appendPromptHistory(home, 'thread', 'y'.repeat(500), { max_bytes: 400 });
  await appendPromptHistory(home, 'thread', 'secret', { persistence: 'none' });
  expect(await readPromptHistory(home)).toEqual(['y'.repeat(500)]);
});

test.runIf(process.platform === 'linux')('a prompt waits for a Codex that is rewriting the file', async () => {
  const home = scratchFolder();
  const rewrite = `echo locked; sleep 0.3; echo '{"text":"rewritten"}' > history.jsonl`;
  await once(spawn('flock', ['history.jsonl', 'sh', '-c', rewrite], { cwd: home }).stdout, 'data');
  await appendPromptHistory(home, 'thread', 'ours');
  expect(await readPromptHistory(home)).toEqual(['rewritten', 'ours']);
});
