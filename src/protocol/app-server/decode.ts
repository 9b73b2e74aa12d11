import type { Decoder, Event } from '../event.js';
import { anything, maybeNumber, maybeText, reader, text } from '../fields.js';
import { todoItem } from '../parts.js';
import { appServerItem } from './items.js';
import { plainNotification } from './notifications.js';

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

const DELTAS = new Map<string, Extract<Event, { type: 'delta' }>['of']>([
  ['item/agentMessage/delta', 'message'],
  ['item/plan/delta', 'plan'],
  ['item/reasoning/summaryTextDelta', 'reasoning'],
  ['item/commandExecution/outputDelta', 'command'],
]);

/**
 * Decodes what `codex app-server` sends about one thread: `threadId`, or else the first that it hears of.
 * Sub-agents share the connection, and their events are left out.
 */
export function createAppServerDecoder(threadId?: string): Decoder {
  let thread = threadId;
  let todos = 0;
  let reviewing = false;
  const openCommands = new Set<string>();
  const approvals = new Map<unknown, string>();

  function decodeItem(params: unknown, isClosed: boolean): Event[] {
    const { item: raw, startedAtMs, completedAtMs } = readItemParams(params);
    const item = appServerItem(raw, isClosed);
    if (item?.kind === 'review') reviewing = item.phase === 'started';
    // A review's prompt is Codex's own, though it comes as the user's.
    if (!item || (reviewing && item.kind === 'user')) return [];
    if (isClosed) openCommands.delete(item.id);
    else if (item.kind === 'command' && !item.byUser) openCommands.add(item.id);
    return [
      isClosed ? { type: 'itemCompleted', item, at: completedAtMs } : { type: 'itemStarted', item, at: startedAtMs },
    ];
  }

  /** Token use is reported once the model has all its results, so it has moved on from any command still open. */
  function movedOn(): Event[] {
    const events = Array.from(openCommands, (id): Event => ({ type: 'backgrounded', id }));
    openCommands.clear();
    return events;
  }

  function decodeNotification(method: string, params: unknown, requestId: unknown): Event[] {
    const { threadId: about, itemId: id, delta } = readParams(params);
    thread ??= about;
    if (about !== undefined && about !== thread) return [];
    const of = DELTAS.get(method);
    if (of) return [{ type: 'delta', id, of, text: delta }];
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
        return [
          { type: 'backgrounded', id, processId },
          { type: 'terminalInput', processId, text: stdin },
        ];
      }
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
        if (event?.type === 'turnEnded') reviewing = false;
        if (event?.type === 'usage') return [...movedOn(), event];
        return event ? [event] : [];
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
