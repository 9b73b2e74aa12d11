import type { ReviewTarget } from '../../codex/params.js';
import { selectDialog } from '../../dialogs/select.js';
import { textPrompt } from '../../dialogs/text-prompt.js';
import { gitLines } from '../../system/git.js';
import { isBusy } from '../../thread/thread.js';
import type { CommandContext } from './context.js';

/** What to review. Nothing if the user goes back. */
type AskTarget = (context: CommandContext) => Promise<ReviewTarget | undefined>;

const PRESETS: readonly { label: string; description?: string; value: AskTarget }[] = [
  { label: 'Review against a base branch', description: '(PR Style)', value: askBranch },
  { label: 'Review uncommitted changes', value: async () => ({ type: 'uncommittedChanges' }) },
  { label: 'Review a commit', value: askCommit },
  { label: 'Custom review instructions', value: askInstructions },
];

export async function review(context: CommandContext, instructions: string): Promise<void> {
  const target: ReviewTarget | undefined = instructions
    ? { type: 'custom', instructions }
    : await askTarget(context, 0);
  if (!target) return;
  if (isBusy(context.thread.state))
    context.thread.notify('error', "'/review' is disabled while a task is in progress.");
  else context.thread.dispatch({ type: 'startTask', task: { kind: 'review', target } });
}

async function askTarget(context: CommandContext, initial: number): Promise<ReviewTarget | undefined> {
  const ask = await context.overlays.ask(selectDialog({ title: 'Select a review preset', choices: PRESETS, initial }));
  const index = PRESETS.findIndex(({ value }) => value === ask);
  return ask && ((await ask(context)) ?? askTarget(context, index));
}

async function askBranch(context: CommandContext): Promise<ReviewTarget | undefined> {
  const [[current = 'HEAD'], branches] = await Promise.all([
    git(context, ['branch', '--show-current']),
    git(context, ['for-each-ref', '--format=%(refname:short)', 'refs/heads']),
  ]);
  const isTrunk = (branch: string): number => Number(branch === 'main' || branch === 'master');
  const choices = branches
    .sort((a, b) => isTrunk(b) - isTrunk(a))
    .map((branch) => ({ label: `${current} -> ${branch}`, value: { type: 'baseBranch', branch } as const }));
  return context.overlays.ask(
    selectDialog({ title: 'Select a base branch', search: 'Type to search branches', choices }),
  );
}

async function askCommit(context: CommandContext): Promise<ReviewTarget | undefined> {
  const choices = (await git(context, ['log', '-n', '100', '--format=%H %s'])).map((line) => {
    const sha = line.slice(0, line.indexOf(' '));
    const title = line.slice(sha.length + 1);
    return { label: title, description: sha.slice(0, 7), value: { type: 'commit', sha, title } as const };
  });
  return context.overlays.ask(
    selectDialog({ title: 'Select a commit to review', search: 'Type to search commits', choices }),
  );
}

async function askInstructions(context: CommandContext): Promise<ReviewTarget | undefined> {
  const prompt = textPrompt({ title: 'Custom review instructions', placeholder: 'Type instructions and press Enter' });
  const instructions = await context.overlays.ask(prompt);
  return instructions === undefined ? undefined : { type: 'custom', instructions };
}

function git({ thread, workspace }: CommandContext, args: readonly string[]): Promise<string[]> {
  if (!workspace.isRemote) return gitLines(thread.state.settings.cwd, args);
  throw new Error(
    'The repository is on the remote server, so it cannot be listed here. Say what to review after /review.',
  );
}
