import type { Decoder, Event } from '../event.js';
import { anything, maybeNumber, maybeText, reader, text } from '../fields.js';
import type { Item } from '../items.js';
import { todoItem } from '../parts.js';
import { Unreported } from '../scripts/unreported.js';
import { appServerItem } from './items.js';
import { plainNotification } from './notifications.js';
import { readAutoReview } from './reviews.js';

const readMessage = reader({
  id: anything,
  method: maybeText,
  params: anything,
  result: anything,
  emittedAtMs: maybeNumber,
});
const readParams = reader({ threadId: maybeText, itemId: text, delta: text });
const readItemParams = reader({ item: anything, startedAtMs: maybeNumber, completedAtMs: maybeNumber });
const readInteraction = reader({ processId: text, stdin: text });
const readResolved = reader({ requestId: anything });
const readReply = reader({ thread: anything, model: maybeText, reasoningEffort: maybeText, cwd: maybeText });
const readThread = reader({ id: maybeText, name: maybeText, cliVersion: maybeText });

/** How the id of a call from a script begins. */
const SCRIPT_CALL = 'exec-';

const DELTAS = new Map<string, Extract<Event, { type: 'delta' }>['of']>([
  ['item/agentMessage/delta', 'message'],
  ['item/plan/delta', 'plan'],
  ['item/reasoning/summaryTextDelta', 'reasoning'],
  ['item/reasoning/textDelta', 'reasoning'],
  ['item/commandExecution/outputDelta', 'command'],
]);

export interface AppServerDecoderOptions {
  /** Codex's `show_raw_agent_reasoning`. */
  readonly rawReasoning?: boolean;
}

/**
 * Decodes what `codex app-server` sends about one thread: `threadId`, or else the first that it hears of.
 * Sub-agents share the connection, and their events are left out.
 */
export function createAppServerDecoder(
  threadId?: string,
  { rawReasoning = false }: AppServerDecoderOptions = {},
): Decoder {
  let thread = threadId;
  let todos = 0;
  let reviewing = false;
  const unreported = new Unreported();
  const openCommands = new Set<string>();
  /** Commands from scripts of which nothing is known. The model may still be waiting for them. */
  const inDoubt = new Set<string>();
  const openProse = new Set<string>();
  /** Why the automatic reviewer refused a call, until the call's item ends. */
  const refusals = new Map<string, string>();
  const approvals = new Map<unknown, string>();

  function decodeItem(params: unknown, isClosed: boolean): Event[] {
    const { item: raw, startedAtMs, completedAtMs } = readItemParams(params);
    const item = appServerItem(raw, isClosed, rawReasoning);
    if (item?.kind === 'review') reviewing = item.phase === 'started';
    // A review's prompt is Codex's own, though it comes as the user's.
    if (!item || (reviewing && item.kind === 'user')) return [];
    if (isClosed) {
      for (const open of [openCommands, inDoubt, openProse]) open.delete(item.id);
      return unreported.pass({ type: 'itemCompleted', item: withRefusal(item), at: completedAtMs });
    }
    const left = item.kind === 'command' || item.kind === 'patch' ? sendToBackground([...inDoubt]) : [];
    if (item.kind === 'command' && !item.byUser) openCommands.add(item.id);
    if (item.kind === 'message' || item.kind === 'plan') openProse.add(item.id);
    return [...left, ...unreported.pass({ type: 'itemStarted', item, at: startedAtMs })];
  }

  function withRefusal(item: Item): Item {
    const refusal = refusals.get(item.id);
    if (refusal === undefined) return item;
    refusals.delete(item.id);
    if (item.kind === 'command') return { ...item, status: 'declined', exitCode: undefined, output: refusal };
    return item.kind === 'patch' || item.kind === 'mcp' ? { ...item, status: 'declined', error: refusal } : item;
  }

  function decodeReview(params: unknown): Event[] {
    const { event, subject, refusal } = readAutoReview(params);
    if (refusal === undefined) return [event];
    if (event.callId === undefined)
      return [event, { type: 'notice', level: 'warning', text: `Declined ${subject}. ${refusal}` }];
    refusals.set(event.callId, refusal);
    return [event];
  }

  /** Token use is reported once the model has all its results, though a result may only say that a script runs on. */
  function movedOn(): Event[] {
    for (const id of openCommands) if (!unreported.isInformed && id.startsWith(SCRIPT_CALL)) inDoubt.add(id);
    return sendToBackground([...openCommands].filter((id) => !inDoubt.has(id) && !unreported.isAwaited(id)));
  }

  function sendToBackground(ids: readonly string[]): Event[] {
    for (const id of ids) for (const open of [openCommands, inDoubt]) open.delete(id);
    return ids.map((id) => ({ type: 'backgrounded', id }));
  }

  function decodeDelta(
    method: string,
    of: Extract<Event, { type: 'delta' }>['of'],
    id: string,
    delta: string,
  ): Event[] {
    if (method === 'item/reasoning/textDelta' && !rawReasoning) return [];
    // A client that joins in mid-message has missed its start, and gets the whole of it at its end.
    if ((of === 'message' || of === 'plan') && !openProse.has(id)) return [{ type: 'busy', title: 'Writing' }];
    return [{ type: 'delta', id, of, text: delta }];
  }

  function decodeNotification(method: string, params: unknown, requestId: unknown): Event[] {
    const { threadId: about, itemId: id, delta } = readParams(params);
    thread ??= about;
    if (about !== undefined && about !== thread) return [];
    const of = DELTAS.get(method);
    if (of) return decodeDelta(method, of, id, delta);
    if (requestId !== undefined) {
      approvals.set(requestId, id);
      return [{ type: 'approval', id, pending: true }];
    }
    switch (method) {
      case 'item/started':
      case 'item/completed':
        return decodeItem(params, method === 'item/completed');
      case 'item/reasoning/summaryPartAdded':
        return [{ type: 'itemStarted', item: { kind: 'reasoning', id, text: '' } }];
      case 'item/commandExecution/terminalInteraction': {
        const { processId, stdin } = readInteraction(params);
        const input: Event = { type: 'terminalInput', processId, text: stdin };
        return unreported.isAwaited(id) ? [input] : [{ type: 'backgrounded', id, processId }, input];
      }
      case 'rawResponseItem/completed':
        return unreported.response(readItemParams(params).item);
      case 'item/autoApprovalReview/started':
      case 'item/autoApprovalReview/completed':
        return decodeReview(params);
      case 'turn/plan/updated':
        return [{ type: 'itemCompleted', item: todoItem(`${thread}:todo-${++todos}`, params) }];
      case 'serverRequest/resolved': {
        const resolved = readResolved(params).requestId;
        const item = approvals.get(resolved);
        approvals.delete(resolved);
        return item === undefined ? [] : [{ type: 'approval', id: item, pending: false }];
      }
      default: {
        const event = plainNotification(method, params);
        if (event?.type === 'turnEnded') {
          reviewing = false;
          for (const open of [openCommands, inDoubt, openProse, refusals]) open.clear();
        }
        return event ? [...(event.type === 'usage' ? movedOn() : []), ...unreported.pass(event)] : [];
      }
    }
  }

  function decodeReply(result: unknown): Event[] {
    const { thread: opened, model, reasoningEffort: effort, cwd } = readReply(result);
    const { id, name, cliVersion: codexVersion } = readThread(opened);
    thread ??= id;
    if (id === undefined || id !== thread) return [];
    return [{ type: 'session', info: { threadId: id, name, model, effort, cwd, codexVersion } }];
  }

  return (record) => {
    const { id, method, params, result, emittedAtMs } = readMessage(record);
    const events = method === undefined ? decodeReply(result) : decodeNotification(method, params, id);
    return emittedAtMs === undefined ? events : events.map((event) => ({ ...event, at: emittedAtMs }));
  };
}
