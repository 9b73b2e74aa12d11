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
