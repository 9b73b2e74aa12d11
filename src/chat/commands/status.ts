import { paragraph } from '../../dialogs/panel.js';
import type { Usage } from '../../protocol/event.js';
import { anything, maybeNumber, maybeText, reader, table } from '../../protocol/fields.js';
import { BLANK, BOLD, DIM, type Line, MAGENTA, span } from '../../text/line.js';
import { contextLeft } from '../../view/footer.js';
import { displayPath, homePath } from '../../view/format.js';
import { boxed } from '../../view/header.js';
import type { Chat, ThreadSettings } from '../chat.js';
import { sandboxType } from '../threads/thread.js';
import { presetOf } from './permissions.js';

/** A label, its value unless it has none, and a dim remark. */
type Fact = readonly [label: string, value: string | undefined, remark?: string];

const LABEL_WIDTH = 23;
const LIMITS_PATIENCE_MS = 2000;
const SANDBOX_NAMES = new Map([
  ['readOnly', 'Read Only'],
  ['workspaceWrite', 'Workspace'],
  ['dangerFullAccess', 'Full Access'],
]);

const readConfig = reader({ model_provider: maybeText, model_reasoning_summary: maybeText });
const readAccount = reader({ account: anything, type: maybeText, email: maybeText, planType: maybeText });
const readLimits = reader({ rateLimits: table });
const readWindow = reader({ usedPercent: maybeNumber, windowDurationMins: maybeNumber, resetsAt: maybeNumber });
const readSandbox = reader({ networkAccess: anything });

export async function showStatus(chat: Chat): Promise<void> {
  const ask = (method: string): Promise<unknown> => chat.server.request(method, {}, LIMITS_PATIENCE_MS).catch(() => {});
  const [account, limits] = await Promise.all([ask('account/read'), ask('account/rateLimits/read')]);
  const { run, view } = chat.app.state;
  const title = [span(' >_ ', DIM), span('codex-ink', BOLD), span(` (Codex v${chat.setup.codexVersion})`, DIM)];
  const draw = (facts: readonly Fact[]): Line[] => facts.flatMap((fact) => factRows(fact, view.width - 4));
  const rows = [
    ...paragraph(title, view.width - 4, BLANK),
    BLANK,
    ...draw([...threadFacts(chat), accountFact(account)]),
    BLANK,
    ...draw([...usageFacts(run.usage), ...limitFacts(limits)]),
  ];
  chat.app.add({ kind: 'report', lines: [[span('/status', MAGENTA)], BLANK, ...boxed(rows)] });
}

function threadFacts({ app, state: { settings, instructionSources = [] }, setup }: Chat): Fact[] {
  const { run, view } = app.state;
  const { model_provider: provider, model_reasoning_summary: summary } = readConfig(setup.config);
  return [
    ['Model', settings.model, `reasoning ${settings.effort ?? 'default'}${summary ? `, summaries ${summary}` : ''}`],
    ['Model provider', provider],
    ['Directory', homePath(settings.cwd, view.home)],
    ['Permissions', permissionsName(settings)],
    ['Agents.md', instructionSources.map((file) => displayPath(file, view)).join(', ') || '<none>'],
    ['Thread name', run.session.name],
    ['Collaboration mode', settings.planMode ? 'Plan' : 'Default'],
    ['Session', run.session.threadId],
  ];
}

function permissionsName(settings: ThreadSettings): string {
  const { sandboxPolicy, approvalPolicy } = settings;
  const type = sandboxType(sandboxPolicy);
  const network = readSandbox(sandboxPolicy).networkAccess === true ? ' with network access' : '';
  const sandbox = `${SANDBOX_NAMES.get(type) ?? type}${network}`;
  const approvals =
    presetOf(settings)?.label ?? `approval: ${typeof approvalPolicy === 'string' ? approvalPolicy : 'granular'}`;
  return sandbox === approvals ? sandbox : `${sandbox} (${approvals})`;
}

function accountFact(reply: unknown): Fact {
  const { type, email, planType } = readAccount(readAccount(reply).account);
  return ['Account', email ?? (type === 'apiKey' ? 'API key' : type), planType];
}

function usageFacts(usage: Usage | undefined): Fact[] {
  const { input = 0, cachedInput = 0, output = 0, context } = usage ?? {};
  const fresh = input - cachedInput;
  return [
    ['Token usage', `${brief(fresh + output)} total `, `${brief(fresh)} input + ${brief(output)} output`],
    [
      'Context window',
      context && `${contextLeft(usage)}% left`,
      context && `${brief(context.used)} used / ${brief(context.window)}`,
    ],
  ];
}

function limitFacts(reply: unknown): Fact[] {
  const { primary, secondary } = readLimits(reply).rateLimits;
  const facts = [primary, secondary]
    .map(readWindow)
    .flatMap(({ usedPercent, windowDurationMins, resetsAt }): Fact[] => {
      if (usedPercent === undefined) return [];
      const hours = Math.round((windowDurationMins ?? 0) / 60);
      const period = hours === 0 ? 'Usage' : hours < 48 ? `${hours}h` : `${Math.round(hours / 24)}d`;
      const resets = resetsAt ? `resets ${new Date(resetsAt * 1000).toLocaleString()}` : undefined;
      return [[`${period} limit`, `${Math.max(0, Math.round(100 - usedPercent))}% left`, resets]];
    });
  return facts.length > 0 ? facts : [['Limits', 'not available']];
}

function factRows([label, value, remark]: Fact, width: number): Line[] {
  if (value === undefined) return [];
  const line = [span(value), span(remark ? ` (${remark})` : '', DIM)];
  const name = [span(` ${label}:`.padEnd(LABEL_WIDTH), DIM)];
  if (width >= 2 * LABEL_WIDTH) return paragraph(line, width + 2, name, [span(' '.repeat(LABEL_WIDTH))]);
  return [...paragraph([span(`${label}:`, DIM)], width, BLANK), ...paragraph(line, width)];
}

/** `80`, `1.28K`, `258K`. */
function brief(count: number): string {
  return new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format(count);
}
