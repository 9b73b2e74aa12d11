import { selectDialog } from '../../dialogs/select.js';
import { textPrompt } from '../../dialogs/text-prompt.js';
import { gitLines } from '../../system/git.js';
import type { Chat } from '../chat.js';
import { runTurn } from '../turns/turns.js';

/** What to review, in the server's spelling. Nothing if the user goes back. */
type AskTarget = (chat: Chat) => Promise<object | undefined>;

const PRESETS: readonly { label: string; description?: string; value: AskTarget }[] = [
  { label: 'Review against a base branch', description: '(PR Style)', value: askBranch },
  { label: 'Review uncommitted changes', value: async () => ({ type: 'uncommittedChanges' }) },
  { label: 'Review a commit', value: askCommit },
  { label: 'Custom review instructions', value: askInstructions },
];

export async function review(chat: Chat, instructions: string): Promise<void> {
  const target = instructions ? { type: 'custom', instructions } : await askTarget(chat, 0);
  if (!target) return;
  if (chat.isBusy) chat.app.notify('error', "'/review' is disabled while a task is in progress.");
  else await runTurn(chat, 'review/start', { target });
}

async function askTarget(chat: Chat, initial: number): Promise<object | undefined> {
  const ask = await chat.app.ask(selectDialog({ title: 'Select a review preset', choices: PRESETS, initial }));
  const index = PRESETS.findIndex(({ value }) => value === ask);
  return ask && ((await ask(chat)) ?? askTarget(chat, index));
}

async function askBranch({ app, state }: Chat): Promise<object | undefined> {
  const [[current = 'HEAD'], branches] = await Promise.all([
    gitLines(state.settings.cwd, ['branch', '--show-current']),
    gitLines(state.settings.cwd, ['for-each-ref', '--format=%(refname:short)', 'refs/heads']),
  ]);
  const isTrunk = (branch: string): number => Number(branch === 'main' || branch === 'master');
  const choices = branches
    .sort((a, b) => isTrunk(b) - isTrunk(a))
    .map((branch) => ({ label: `${current} -> ${branch}`, value: { type: 'baseBranch', branch } }));
  return app.ask(selectDialog({ title: 'Select a base branch', search: 'Type to search branches', choices }));
}

async function askCommit({ app, state }: Chat): Promise<object | undefined> {
  const choices = (await gitLines(state.settings.cwd, ['log', '-n', '100', '--format=%H %s'])).map((line) => {
    const sha = line.slice(0, line.indexOf(' '));
    const title = line.slice(sha.length + 1);
    return { label: title, description: sha.slice(0, 7), value: { type: 'commit', sha, title } };
  });
  return app.ask(selectDialog({ title: 'Select a commit to review', search: 'Type to search commits', choices }));
}

async function askInstructions({ app }: Chat): Promise<object | undefined> {
  const prompt = textPrompt({ title: 'Custom review instructions', placeholder: 'Type instructions and press Enter' });
  const instructions = await app.ask(prompt);
  return instructions === undefined ? undefined : { type: 'custom', instructions };
}
