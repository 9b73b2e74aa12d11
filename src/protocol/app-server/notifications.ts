import { readableError } from '../error-text.js';
import type { Event, TurnOutcome } from '../event.js';
import { anything, list, maybeNumber, maybeText, reader, text, texts } from '../fields.js';
import type { HookItem } from '../items.js';
import { fileChange } from './items.js';

const readTurnParams = reader({ turn: anything });
const readTurn = reader({ id: maybeText, status: text, error: anything, durationMs: maybeNumber });
const readErrorParams = reader({ error: anything, willRetry: anything });
const readError = reader({ message: text, additionalDetails: maybeText, misalignment: anything });
const readBlock = reader({ detailedExplanation: maybeText });
const readCheck = reader({
  showBufferingUi: anything,
  fasterModel: maybeText,
  verifications: list,
  environmentId: text,
});
const readProgress = reader({ itemId: text, message: text, changes: list });
const readWritable = reader({ samplePaths: texts });
const readWarning = reader({ message: maybeText, summary: text, details: maybeText });
const readStartup = reader({ name: text, status: text, error: maybeText });
const readReroute = reader({ fromModel: text, toModel: text });
const readName = reader({ threadName: maybeText });
const readSettingsParams = reader({ threadSettings: anything });
const readSettings = reader({ model: maybeText, effort: maybeText, cwd: maybeText });
const readUsageParams = reader({ tokenUsage: anything });
const readUsage = reader({ total: anything, last: anything, modelContextWindow: maybeNumber });
const readTokens = reader({
  totalTokens: maybeNumber,
  inputTokens: maybeNumber,
  cachedInputTokens: maybeNumber,
  outputTokens: maybeNumber,
  reasoningOutputTokens: maybeNumber,
});
const readHookParams = reader({ run: anything, turnId: text });
const readHook = reader({
  id: text,
  eventName: text,
  status: text,
  statusMessage: maybeText,
  startedAt: maybeNumber,
  entries: list,
});
const readEntry = reader({ kind: text, text });

const VERIFICATION =
  'Answers may be slower, as OpenAI is checking this conversation for cybersecurity risk. Trusted Access for Cyber lifts the checks: https://chatgpt.com/cyber';
const TURN_OUTCOMES: readonly TurnOutcome[] = ['completed', 'failed', 'interrupted'];
const HOOK_OUTCOMES: readonly HookItem['outcome'][] = ['running', 'completed', 'blocked', 'stopped'];

/** The notifications that mean the same whatever came before them. */
export function plainNotification(method: string, params: unknown): Event | undefined {
  switch (method) {
    case 'turn/started':
      return { type: 'turnStarted', turnId: readTurn(readTurnParams(params).turn).id };
    case 'turn/completed': {
      const { id: turnId, status, error, durationMs } = readTurn(readTurnParams(params).turn);
      const outcome = TURN_OUTCOMES.find((each) => each === status) ?? 'unfinished';
      return { type: 'turnEnded', turnId, outcome, error: errorText(error), durationMs };
    }
    case 'error': {
      const { error, willRetry } = readErrorParams(params);
      const { message, additionalDetails: details } = readError(error);
      if (willRetry) return { type: 'retrying', message, details: details && readableError(details) };
      return { type: 'notice', level: 'error', text: errorText(error) };
    }
    case 'warning':
    case 'configWarning':
    case 'deprecationNotice': {
      const { message, summary, details } = readWarning(params);
      return warning(message ?? (details ? `${summary} ${details}` : summary));
    }
    case 'mcpServer/startupStatus/updated': {
      const { name, status, error } = readStartup(params);
      return status === 'failed'
        ? warning(error?.replace('`codex mcp login ', '`/mcp login ') ?? `MCP server ${name} failed to start.`)
        : undefined;
    }
    case 'model/rerouted': {
      const { fromModel, toModel } = readReroute(params);
      return warning(`Codex used ${toModel} in place of ${fromModel}.`);
    }
    case 'guardianWarning': {
      const { message = '' } = readWarning(params);
      // The end of the review says the same, and names the call.
      return /^Automatic approval review (?:approved|denied)/.test(message) ? undefined : warning(message);
    }
    case 'autoApprovalReview/strictReviewRequired':
      return warning('This request needs extra safety checks, so some tool calls may take longer.');
    case 'model/verification':
      return readCheck(params).verifications.length > 0 ? warning(VERIFICATION) : undefined;
    case 'model/safetyBuffering/updated': {
      const { showBufferingUi, fasterModel } = readCheck(params);
      const details = fasterModel && `${fasterModel} may answer sooner`;
      return showBufferingUi ? { type: 'busy', title: 'Waiting for extra safety checks', details } : undefined;
    }
    case 'modelProvider/authRecoveryStarted':
    case 'modelProvider/authRecoveryCompleted':
      return { type: 'notice', level: 'info', text: readProgress(params).message };
    case 'thread/environment/disconnected':
      return warning(`Codex lost its connection to the environment ${readCheck(params).environmentId}.`);
    case 'windows/worldWritableWarning':
      return warning(
        `The sandbox cannot protect folders that everyone may write to. ${readWritable(params).samplePaths.join(', ')}`,
      );
    case 'item/mcpToolCall/progress': {
      const { itemId: id, message } = readProgress(params);
      return { type: 'progress', id, text: message };
    }
    case 'item/fileChange/patchUpdated': {
      const details = readProgress(params)
        .changes.map((change) => fileChange(change).path.split(/[\\/]/).at(-1))
        .join(', ');
      return { type: 'busy', title: 'Writing a patch', details };
    }
    case 'thread/name/updated':
      return { type: 'session', info: { name: readName(params).threadName } };
    case 'thread/settings/updated':
      return { type: 'session', info: readSettings(readSettingsParams(params).threadSettings) };
    case 'thread/tokenUsage/updated':
      return usageEvent(params);
    case 'hook/started':
      return { type: 'itemStarted', item: hookItem(params) };
    case 'hook/completed':
      return { type: 'itemCompleted', item: hookItem(params) };
    default:
      return undefined;
  }
}

/** Codex's message names the cause, such as a usage limit and when it ends. A blocked turn may explain more. */
function errorText(error: unknown): string {
  const { message, misalignment } = readError(error);
  return [readableError(message), readBlock(misalignment).detailedExplanation].filter(Boolean).join('\n');
}

function warning(message: string): Event {
  return { type: 'notice', level: 'warning', text: message };
}

function usageEvent(params: unknown): Event | undefined {
  const { total, last, modelContextWindow: window } = readUsage(readUsageParams(params).tokenUsage);
  const { inputTokens: input, outputTokens: output, ...parts } = readTokens(total);
  if (input === undefined || output === undefined) return undefined;
  const used = readTokens(last).totalTokens;
  const context = used !== undefined && window !== undefined ? { used, window } : undefined;
  const usage = { input, output, cachedInput: parts.cachedInputTokens ?? 0, reasoning: parts.reasoningOutputTokens };
  return { type: 'usage', usage: { ...usage, context } };
}

function hookItem(params: unknown): HookItem {
  const { run, turnId } = readHookParams(params);
  const { id, eventName, status, statusMessage: message, startedAt, entries } = readHook(run);
  return {
    kind: 'hook',
    // Every run of a hook that belongs to no call has the same id.
    id: `${id}:${turnId}:${startedAt}`,
    event: eventName.charAt(0).toUpperCase() + eventName.slice(1),
    outcome: HOOK_OUTCOMES.find((each) => each === status) ?? 'failed',
    message,
    entries: entries.map(readEntry),
  };
}
