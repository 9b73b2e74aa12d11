import { readableError } from '../error-text.js';
import type { Decoder, Event } from '../event.js';
import { anything, isObject, maybeText, reader, text } from '../fields.js';
import type { CommandItem } from '../items.js';
import { tokenUsage } from '../parts.js';
import { commandItem, execItem, todoSteps } from './items.js';

interface Stream {
  /** Unknown until the first sign of a turn: reading may start in the middle of one. */
  turn: 'unknown' | 'open' | 'closed';
  /** Every process numbers its items from 0, so ids are prefixed with a count of the turns before. */
  turns: number;
  serial: number;
  lastTodo: string;
  readonly openCommands: Map<string, CommandItem>;
}

const readEvent = reader({
  thread_id: maybeText,
  session_id: maybeText,
  message: text,
  error: anything,
  usage: anything,
});

/** Decodes the output of `codex exec --json`, or of several such runs one after another. */
export function createExecDecoder(): Decoder {
  const stream: Stream = { turn: 'unknown', turns: 0, serial: 0, lastTodo: '', openCommands: new Map() };
  return (record) => (isObject(record) ? decode(stream, record) : []);
}

function decode(stream: Stream, record: Readonly<Record<string, unknown>>): Event[] {
  switch (record.type) {
    case 'item.started':
    case 'item.updated':
    case 'item.completed':
      return isObject(record.item) ? decodeItem(stream, record.item, record.type === 'item.completed') : [];
    case 'thread.started':
    case 'session.created': {
      const { thread_id, session_id } = readEvent(record);
      const cutOff: Event[] = stream.turn === 'open' ? [{ type: 'turnEnded', outcome: 'unfinished' }] : [];
      stream.turn = 'closed';
      stream.turns++;
      return [...cutOff, { type: 'session', info: { threadId: thread_id ?? session_id } }];
    }
    case 'turn.started':
      return stream.turn === 'open' ? [] : [startTurn(stream)];
    case 'turn.completed':
    case 'turn.failed':
      stream.turn = 'closed';
      return [...leftRunning(stream), ...endTurn(record)];
    case 'error':
      return [errorEvent(errorText(record))];
    default:
      return [];
  }
}

function startTurn(stream: Stream): Event {
  stream.turn = 'open';
  stream.turns++;
  stream.lastTodo = '';
  stream.openCommands.clear();
  return { type: 'turnStarted' };
}

/** A turn does not end while the model waits for a command. */
function leftRunning({ openCommands }: Stream): Event[] {
  return Array.from(openCommands.keys(), (id) => ({ type: 'backgrounded', id }));
}

function endTurn(record: Readonly<Record<string, unknown>>): Event[] {
  const usage = tokenUsage(record.usage);
  const ended: Event =
    record.type === 'turn.failed'
      ? { type: 'turnEnded', outcome: 'failed', error: readableError(errorText(record)) || undefined }
      : { type: 'turnEnded', outcome: 'completed' };
  return usage ? [{ type: 'usage', usage }, ended] : [ended];
}

function decodeItem(stream: Stream, raw: Readonly<Record<string, unknown>>, isClosed: boolean): Event[] {
  const type = raw.type ?? raw.item_type;
  if (typeof type !== 'string') return [];
  if (type === 'error') return [{ type: 'notice', level: 'warning', text: readableError(errorText(raw)) }];
  // Streams that say `item_type` may have no turn events at all.
  const events = stream.turn === 'unknown' && raw.type ? [startTurn(stream)] : [];
  if (type === 'todo_list') return [...events, ...todoUpdate(stream, raw)];
  const name = typeof raw.id === 'string' || typeof raw.id === 'number' ? raw.id : undefined;
  // Without an id, a start could never be matched with its end.
  if (name === undefined && !isClosed) return events;
  const id = `${stream.turns}:${name ?? `#${stream.serial++}`}`;
  const item =
    type === 'command_execution'
      ? commandItem(id, raw, isClosed, stream.openCommands.get(id))
      : execItem(type, id, raw, isClosed);
  if (isClosed) stream.openCommands.delete(id);
  else if (item.kind === 'command') stream.openCommands.set(id, item);
  events.push({ type: isClosed ? 'itemCompleted' : 'itemStarted', item });
  return events;
}

/** The list is one item that stays open all turn. Each change to it becomes an item of its own. */
function todoUpdate(stream: Stream, raw: unknown): Event[] {
  const steps = todoSteps(raw);
  const key = JSON.stringify(steps);
  if (key === stream.lastTodo) return [];
  stream.lastTodo = key;
  return [{ type: 'itemCompleted', item: { kind: 'todo', id: `todo#${stream.serial++}`, steps } }];
}

function errorText(record: unknown): string {
  const { message, error } = readEvent(record);
  return message || (typeof error === 'string' ? error : readEvent(error).message);
}

/** Notices of a retry come as errors too. */
function errorEvent(message: string): Event {
  const retry = /^(Re-?connecting\.{3}[^(]*)(?:\((.*)\))?$/s.exec(message);
  if (!retry?.[1]) return { type: 'notice', level: 'error', text: readableError(message) };
  return { type: 'retrying', message: retry[1].trimEnd(), details: retry[2] && readableError(retry[2]) };
}
