import { flagAgainstDaemon } from '../../codex/choose-server.js';
import { stringIn } from '../../codex/config.js';
import type { Account, Reply } from '../../codex/replies.js';
import { paragraph } from '../../dialogs/panel.js';
import type { Usage } from '../../protocol/event.js';
import type { AgentWork } from '../../run-files/agents.js';
import { totalUsage } from '../../run-files/usage.js';
import { BLANK, BOLD, DIM, type Line, MAGENTA, span } from '../../text/line.js';
import { type ThreadSettings, tierName } from '../../thread/settings.js';
import { contextLeft } from '../../view/footer.js';
import { displayPath, homePath, plural } from '../../view/format.js';
import { boxed } from '../../view/header.js';
import { agentWork } from '../../workspace/agent-work.js';
import { limitsIn, resetTime } from '../../workspace/limits.js';
import { reasoningSummary } from '../../workspace/open-params.js';
import { describeSandbox } from '../../workspace/sandbox.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { CommandContext } from './context.js';
import { presetOf } from './permissions.js';

/** A label, its value unless it has none, and a dim remark. */
type StatusEntry = readonly [label: string, value: string | undefined, remark?: string];

const LABEL_WIDTH = 23;
const USAGE_DAYS = 7;
const LOOKUP_TIMEOUT_MS = 2000;

export async function showStatus(context: CommandContext): Promise<void> {
  const { thread, workspace, ui } = context;
  const { client, setup } = workspace;
  const [login, limits, models, agents] = await Promise.all([
    client.request('account/read', {}, LOOKUP_TIMEOUT_MS).catch(() => undefined),
    client.request('account/rateLimits/read', {}, LOOKUP_TIMEOUT_MS).catch(() => undefined),
    client.request('model/list', { includeHidden: true }, LOOKUP_TIMEOUT_MS).catch(() => undefined),
    agentWork(workspace, thread.state),
  ]);
  const usualEffort = models?.data.find(({ model }) => model === thread.state.settings.model)?.defaultReasoningEffort;
  const width = ui.display.view.width - 4;
  const title = [span(' >_ ', DIM), span('codex-ink', BOLD), span(` (Codex v${setup.codexVersion})`, DIM)];
  const draw = (entries: readonly StatusEntry[]): Line[] => entries.flatMap((entry) => entryRows(entry, width));
  const rows = [
    ...paragraph(title, width, BLANK),
    BLANK,
    ...draw([...threadEntries(context, usualEffort), serverEntry(workspace), accountEntry(login?.account)]),
    BLANK,
    ...draw([...usageEntries(thread.state.run.usage, agents), ...limitEntries(limits)]),
  ];
  thread.add({ kind: 'report', lines: [[span('/status', MAGENTA)], BLANK, ...boxed(rows)] });
}

/** The account's limits, and its token use as far as ChatGPT reports it. */
export async function showUsage({ thread, workspace: { client, setup }, ui, waitFor }: CommandContext): Promise<void> {
  if (setup.account?.type !== 'chatgpt')
    return thread.notify('info', 'Codex reports usage only for a ChatGPT login.', "/status has this session's tokens.");
  const [limits, usage] = await waitFor(
    'Loading usage',
    Promise.all([
      client.request('account/rateLimits/read', {}),
      client.request('account/usage/read', {}).catch(() => undefined),
    ]),
  );
  const tokens = (count: number | undefined): string | undefined =>
    count === undefined ? undefined : `${brief(count)} tokens`;
  const days = (usage?.dailyUsageBuckets ?? [])
    .toSorted((a, b) => a.startDate.localeCompare(b.startDate))
    .slice(-USAGE_DAYS);
  const entries: StatusEntry[] = [
    accountEntry(setup.account),
    ...limitEntries(limits),
    ...days.map((day): StatusEntry => [day.startDate, tokens(day.tokens)]),
    ['Busiest day', tokens(usage?.summary.peakDailyTokens)],
    ['All time', tokens(usage?.summary.lifetimeTokens) ?? 'not available'],
  ];
  const rows = entries.flatMap((entry) => entryRows(entry, ui.display.view.width - 4));
  thread.add({ kind: 'report', lines: [[span('/usage', MAGENTA)], BLANK, ...boxed(rows)] });
}

function threadEntries({ thread, workspace: { setup }, ui }: CommandContext, usualEffort = 'default'): StatusEntry[] {
  const { settings, instructionSources, run, goal } = thread.state;
  const { view } = ui.display;
  const summary = stringIn(setup.config, 'model_reasoning_summary') ?? reasoningSummary(setup);
  const manner = [`reasoning ${settings.effort ?? usualEffort}`, summary && `summaries ${summary}`, tierName(settings)];
  return [
    ['Model', settings.model, manner.filter(Boolean).join(', ')],
    ['Model provider', stringIn(setup.config, 'model_provider')],
    ['Directory', homePath(settings.cwd, view.home)],
    ['Permissions', permissionsName(settings)],
    ['Agents.md', instructionSources.map((file) => displayPath(file, view)).join(', ') || '<none>'],
    ['Thread name', run.session.name],
    ['Goal', goal?.objective, goal?.status],
    ['Collaboration mode', settings.planMode ? 'Plan' : 'Default'],
    ['Session', run.session.threadId],
  ];
}

function serverEntry({ connection: { server }, flags }: Workspace): StatusEntry {
  if (server.kind === 'remote') return ['Server', server.address, 'remote'];
  if (server.kind === 'daemon') return ['Server', 'shared', 'work goes on if you leave'];
  const flag = flagAgainstDaemon(flags);
  return ['Server', 'private', `${flag ? `because of ${flag}; ` : ''}work stops if you leave`];
}

export function permissionNames(settings: ThreadSettings): { sandbox: string; approvals: string } {
  const { sandboxPolicy, approvalPolicy, permissionProfile = ':' } = settings;
  const sandbox =
    permissionProfile.startsWith(':') && sandboxPolicy
      ? describeSandbox(sandboxPolicy)
      : `Profile ${permissionProfile}`;
  const approvals =
    presetOf(settings)?.label ?? `approval: ${typeof approvalPolicy === 'string' ? approvalPolicy : 'granular'}`;
  return { sandbox, approvals };
}

function permissionsName(settings: ThreadSettings): string {
  const { sandbox, approvals } = permissionNames(settings);
  return sandbox === approvals ? sandbox : `${sandbox} (${approvals})`;
}

function accountEntry(account: Account | undefined): StatusEntry {
  return ['Account', account?.email ?? (account?.type === 'apiKey' ? 'API key' : account?.type), account?.planType];
}

function usageEntries(own: Usage | undefined, agents: readonly AgentWork[]): StatusEntry[] {
  const { input = 0, cachedInput = 0, output = 0 } = totalUsage([own, ...agents.map(({ usage }) => usage)]) ?? {};
  const fresh = input - cachedInput;
  const unknown = agents.filter(({ cells }) => !cells).length;
  const context = own?.context;
  return [
    ['Token usage', `${brief(fresh + output)} total `, `${brief(fresh)} input + ${brief(output)} output`],
    [
      'Sub-agents',
      agents.length > 0 ? String(agents.length) : undefined,
      unknown > 0 ? `${plural(unknown, 'rollout')} missing from the total` : 'in the total',
    ],
    [
      'Context window',
      context && `${contextLeft(own)}% left`,
      context && `${brief(context.used)} used / ${brief(context.window)}`,
    ],
  ];
}

function limitEntries(reply: Reply<'account/rateLimits/read'> | undefined): StatusEntry[] {
  const all = Object.values(reply?.rateLimitsByLimitId ?? { codex: reply?.rateLimits });
  const entries = all
    .flatMap((limits) => (limits ? limitsIn(limits) : []))
    .map(({ name, percentLeft, resetsAt }): StatusEntry => {
      const label = `${name.charAt(0).toUpperCase()}${name.slice(1)} limit`;
      return [label, `${percentLeft}% left`, resetsAt ? `resets ${resetTime(resetsAt, Date.now())}` : undefined];
    });
  return entries.length > 0 ? entries : [['Limits', 'not available']];
}

function entryRows([label, value, remark]: StatusEntry, width: number): Line[] {
  if (value === undefined) return [];
  const line = [span(value), span(remark ? ` (${remark})` : '', DIM)];
  const name = [span(` ${label}:`.padEnd(LABEL_WIDTH), DIM)];
  if (width >= 2 * LABEL_WIDTH) return paragraph(line, width + 2, name, [span(' '.repeat(LABEL_WIDTH))]);
  return [...paragraph([span(`${label}:`, DIM)], width, BLANK), ...paragraph(line, width)];
}

/** `80`, `1.28K`, `258K`. */
export function brief(count: number): string {
  return new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format(count);
}
