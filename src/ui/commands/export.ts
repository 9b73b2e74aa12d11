import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { selectDialog } from '../../dialogs/select.js';
import { textPrompt } from '../../dialogs/text-prompt.js';
import { messageOf, UserError } from '../../errors.js';
import { renderMarkdown } from '../../library/render.js';
import { agentWork } from '../../workspace/agent-work.js';
import type { CommandContext } from './context.js';
import { copy } from './copy.js';
import { typedPath } from './typed-path.js';

const PLACES = [
  { label: 'Copy to clipboard', description: 'Copy the complete Markdown transcript', value: 'clipboard' },
  { label: 'Save to file', description: 'Choose a Markdown filename', value: 'file' },
];

export async function exportConversation(context: CommandContext, argument: string): Promise<void> {
  const { thread, overlays } = context;
  if (argument) return save(context, argument);
  const subtitle = 'As Markdown, with what looks like a key or a password masked';
  const place = await overlays.ask(selectDialog({ title: 'Export conversation', subtitle, choices: PLACES }));
  if (place === 'clipboard') return copy(context, 'conversation', await markdownOf(context));
  const prompt = {
    title: 'Save conversation',
    placeholder: 'Type a file name',
    initial: `codex-session-${thread.id}.md`,
  };
  const name = place && (await overlays.ask(textPrompt(prompt)));
  if (name) await save(context, name);
}

async function markdownOf({ thread, workspace, waitFor }: CommandContext): Promise<string> {
  const agents = await waitFor("Reading the agents' work", agentWork(workspace, thread.state));
  const { history, run } = thread.state;
  // Reports are the session's own remarks, such as /status with the account's address.
  const cells = history.concat(run.active).filter(({ kind }) => kind !== 'report');
  return renderMarkdown(cells, { run, agents, detail: 'full' });
}

/** The file is on this machine, wherever the server is. */
async function save(context: CommandContext, name: string): Promise<void> {
  const { thread, workspace, overlays } = context;
  const file = path.resolve(workspace.isRemote ? process.cwd() : thread.state.settings.cwd, typedPath(name));
  const markdown = await markdownOf(context);
  const write = (flag: 'w' | 'wx'): Promise<boolean> =>
    writeFile(file, markdown, { flag }).then(
      () => true,
      (error: NodeJS.ErrnoException) => {
        if (error.code === 'EEXIST') return false;
        throw new UserError(`Could not save the conversation: ${messageOf(error)}`);
      },
    );
  if (!(await write('wx'))) {
    const choices = [
      { label: 'No, keep it', value: false },
      { label: 'Yes, replace it', value: true, lasting: true },
    ];
    if (!(await overlays.ask(selectDialog({ title: 'Replace the file that is there?', subtitle: file, choices }))))
      return;
    await write('w');
  }
  thread.notify('info', `Saved conversation to ${file}`, workspace.isRemote ? '(on this machine)' : undefined);
}
