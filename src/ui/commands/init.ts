import { promptOf } from '../../thread/thread.js';
import type { CommandContext } from './context.js';

const INIT_PROMPT = `Write an AGENTS.md in this folder: a short guide for a coding agent that is new to the repository.

Look through the code, the build files and the recent commits first, and state only what you find there. Cover:
- what the project is, and where its source, tests and assets live
- the exact commands that build, run, lint and test it
- the conventions for style, names and tests that the code follows
- how commits and pull requests are written
- anything that is easy to get wrong, such as generated files or required services

Use Markdown headings, leave out what does not apply, and keep it under 400 words.`;

export async function init({ thread, workspace }: CommandContext): Promise<void> {
  // The server is asked, as the folder may be on another machine.
  const found = await workspace.client
    .request('fs/getMetadata', { path: `${thread.state.settings.cwd}/AGENTS.md` })
    .catch(() => {});
  if (found) thread.notify('info', 'AGENTS.md already exists here. Skipping /init to avoid overwriting it.');
  else thread.dispatch({ type: 'submit', message: promptOf(INIT_PROMPT) });
}
