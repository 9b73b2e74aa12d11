import { saveConfig } from '../../codex/config.js';
import type { ConfigValues } from '../../codex/params.js';
import type { Hook } from '../../codex/replies.js';
import { approvalDialog } from '../../dialogs/approval.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { revealName } from '../../dialogs/foreign-text.js';
import { type Choice, selectDialog } from '../../dialogs/select.js';
import { scriptRows } from '../../requests/command.js';
import { YELLOW } from '../../text/line.js';
import { plural } from '../../view/format.js';
import type { CommandContext } from './context.js';

const TRUST = new Map([
  ['untrusted', 'needs review'],
  ['modified', 'changed, needs review'],
  ['managed', 'set by your administrator'],
]);

/** Codex skips a hook that nobody has reviewed, and says nothing. */
export async function warnOfSkippedHooks({
  workspace,
  thread,
}: Pick<CommandContext, 'workspace' | 'thread'>): Promise<void> {
  if (workspace.flags.bypassHookTrust) return;
  const { data } = await workspace.client.request('hooks/list', { cwds: [thread.state.settings.cwd] });
  const skipped = data.flatMap(({ hooks }) => hooks).filter((hook) => hook.enabled && needsReview(hook));
  if (skipped.length > 0)
    thread.notify('warning', `Skipping ${plural(skipped.length, 'hook')} for want of review. Use /hooks to review.`);
}

export async function reviewHooks({ thread, workspace, overlays }: CommandContext): Promise<void> {
  for (let initial: number | undefined; ; ) {
    const { data } = await workspace.client.request('hooks/list', { cwds: [thread.state.settings.cwd] });
    const hooks = data.flatMap((entry) => entry.hooks);
    const problems = data.flatMap(({ warnings, errors }) => [
      ...warnings,
      ...errors.map(({ path, message }) => `${path}: ${message}`),
    ]);
    if (initial === undefined) for (const problem of problems) thread.notify('warning', problem);
    if (hooks.length === 0) return thread.notify('info', 'No hooks are configured for this folder.');
    const subtitle = workspace.flags.bypassHookTrust
      ? 'Because of --dangerously-bypass-hook-trust, hooks run in this session without review.'
      : 'A hook runs outside the sandbox, once you have trusted it. Choose one to review it.';
    const choices = hooks.map(hookChoice);
    initial ??= hooks.findIndex(needsReview);
    const hook: Hook | undefined = await overlays.ask(
      selectDialog({ title: 'Hooks', subtitle, choices, initial, brief: true, leave: 'close' }),
    );
    if (!hook) return;
    initial = hooks.indexOf(hook);
    const state = await overlays.ask(hookDialog(hook));
    if (state) await saveConfig(workspace.client, { 'hooks.state': { [hook.key]: state } });
  }
}

function needsReview({ trustStatus }: Hook): boolean {
  return trustStatus === 'untrusted' || trustStatus === 'modified';
}

function hookChoice(hook: Hook): Choice<Hook> {
  const state = hook.enabled ? (TRUST.get(hook.trustStatus) ?? hook.trustStatus) : 'off';
  return { label: `${eventOf(hook)} (${state})`, description: revealName(actionOf(hook)), value: hook };
}

/** Gives what to save as the hook's state. Trust names the hash of what was shown, so a later edit undoes it. */
function hookDialog(hook: Hook): Dialog<ConfigValues | undefined> {
  const { enabled, isManaged, currentHash, trustStatus } = hook;
  const trust = {
    label: enabled ? 'Trust it' : 'Trust it and switch it on',
    value: { trusted_hash: currentHash, enabled: true },
    lasting: true,
  };
  const toggle = { label: `Switch it ${enabled ? 'off' : 'on'}`, value: { enabled: !enabled } };
  const changes = needsReview(hook) ? [trust, ...(enabled ? [toggle] : [])] : [toggle];
  return approvalDialog<ConfigValues | undefined>({
    title: `${eventOf(hook)} hook`,
    subject: (context) => scriptRows(actionOf(hook), context),
    details: [
      ['Status', TRUST.get(trustStatus) ?? trustStatus, needsReview(hook) ? YELLOW : undefined],
      ['Only for', hook.matcher],
      ['From', `${hook.sourcePath} (${hook.source})`],
    ],
    // Going back comes first, so that a second Enter trusts nothing.
    choices: [{ label: 'Go back', value: undefined }, ...(isManaged ? [] : changes)],
    refusal: undefined,
  });
}

/** As config.toml spells it. */
function eventOf({ eventName }: Hook): string {
  return eventName.charAt(0).toUpperCase() + eventName.slice(1);
}

function actionOf({ command, server, tool, handlerType }: Hook): string {
  return command ?? (server === undefined ? `(${handlerType} hook)` : `(MCP tool) ${server}.${tool}`);
}
