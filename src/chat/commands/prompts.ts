import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Chat } from '../chat.js';
import { setPlanMode } from '../settings/plan-mode.js';
import { promptOf, submit } from '../turns/turns.js';

const INIT_PROMPT = `Write an AGENTS.md in this folder: a short guide for a coding agent that is new to the repository.

Look through the code, the build files and the recent commits first, and state only what you find there. Cover:
- what the project is, and where its source, tests and assets live
- the exact commands that build, run, lint and test it
- the conventions for style, names and tests that the code follows
- how commits and pull requests are written
- anything that is easy to get wrong, such as generated files or required services

Use Markdown headings, leave out what does not apply, and keep it under 400 words.`;

export function init(chat: Chat): void {
  if (!existsSync(path.join(chat.state.settings.cwd, 'AGENTS.md'))) submit(chat, promptOf(INIT_PROMPT));
  else chat.app.notify('info', 'AGENTS.md already exists here. Skipping /init to avoid overwriting it.');
}

export async function plan(chat: Chat, prompt: string): Promise<void> {
  // The server takes requests in order, and waiting here would let a queued message in ahead.
  const switched = setPlanMode(chat, true);
  if (prompt) submit(chat, promptOf(prompt));
  await switched;
}
