import type { Goal } from '../../codex/schemas.js';
import { selectDialog } from '../../dialogs/select.js';
import { textPrompt } from '../../dialogs/text-prompt.js';
import { BOLD, DIM, type Line, span, textLines } from '../../text/line.js';
import { formatElapsed, formatTokens } from '../../view/format.js';
import type { CommandContext } from './context.js';

const STATUS_NAMES = new Map([
  ['usageLimited', 'stopped by a usage limit'],
  ['budgetLimited', 'out of budget'],
]);
const REPLACE = [
  { label: 'Replace current goal', description: 'Set the new objective and start it now.', value: true },
  { label: 'Cancel', description: 'Keep the current goal.', value: false },
];

/** While a goal is active, Codex starts one turn after another until the model says that it is reached. */
export async function manageGoal(context: CommandContext, argument: string): Promise<void> {
  const { thread, overlays } = context;
  const { goal } = thread.state;
  if (!/^(?:edit|pause|resume|clear)?$/.test(argument)) return setGoal(context, argument);
  if (!goal) return thread.notify('info', 'This thread has no goal.', 'Set one with /goal OBJECTIVE.');
  if (argument === '') thread.add({ kind: 'report', lines: goalLines(goal) });
  else if (argument === 'clear') {
    await thread.request('thread/goal/clear', { origin: 'user' });
    thread.notify('info', 'Goal cleared.');
  } else if (argument === 'edit') {
    const objective = await overlays.ask(
      textPrompt({ title: 'Edit goal', placeholder: 'Type an objective', initial: goal.objective }),
    );
    const status = thread.state.goal?.status === 'active' ? 'active' : 'paused';
    if (objective !== undefined) await thread.request('thread/goal/set', { origin: 'user', objective, status });
  } else
    await thread.request('thread/goal/set', { origin: 'user', status: argument === 'pause' ? 'paused' : 'active' });
}

async function setGoal({ thread, overlays }: CommandContext, objective: string): Promise<void> {
  const { goal } = thread.state;
  const keepText = (): void =>
    thread.dispatch({
      type: 'returnToDraft',
      messages: [{ kind: 'command', text: `/goal ${objective}`, images: [], skills: [] }],
    });
  const question = selectDialog({ title: 'Replace goal?', subtitle: goal?.objective, choices: REPLACE });
  if (goal && goal.status !== 'complete' && !(await overlays.ask(question))) return keepText();
  try {
    // The new goal should not inherit the time and tokens of the old one.
    if (goal) await thread.request('thread/goal/clear', { origin: 'user' });
    await thread.request('thread/goal/set', { origin: 'user', objective, status: 'active' });
    thread.notify('info', `Goal set: ${objective}`);
  } catch (error) {
    keepText();
    throw error;
  }
}

function goalLines({ objective, status, timeUsedSeconds, tokensUsed, tokenBudget }: Goal): Line[] {
  const tokens = `${formatTokens(tokensUsed)}${tokenBudget === undefined ? '' : ` of ${formatTokens(tokenBudget)}`} tokens`;
  const facts = [STATUS_NAMES.get(status) ?? status, formatElapsed(timeUsedSeconds * 1000), tokens];
  return [
    [span('• ', DIM), span('Goal', BOLD), span(` ${facts.join(' · ')}`, DIM)],
    ...textLines(objective).map((line) => [span('  '), ...line]),
    [span(`  /goal ${status === 'active' ? 'pause' : 'resume'} · /goal edit · /goal clear`, DIM)],
  ];
}
