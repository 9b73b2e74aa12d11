import type { Readable } from 'node:stream';
import type { Event } from '../protocol/event.js';
import { createExecDecoder } from '../protocol/exec/decode.js';
import { createLineSplitter, parseRecord, TOO_LONG_NOTICE } from '../run-files/json-lines.js';

export interface Reply {
  /** The last agent message or, if there was no event, the whole output. Trimmed. */
  text: string;
  isStream: boolean;
  isMidTurn: boolean;
  /** Why the turn failed. */
  failure?: string;
  /** An error that need not have ended the turn. */
  lastError?: string;
}

/** Reads what `codex exec` prints, to its end. */
export async function readReply(stdout: Readable, onProgress: (message: string) => void): Promise<Reply> {
  const reply: Reply = { text: '', isStream: false, isMidTurn: false };
  const decode = createExecDecoder();
  let plain = '';
  let said = '';

  function readLine(line: string): void {
    const record = parseRecord(line);
    const events = decode(record);
    // The decoder supposes a turn around a first item that comes without one. Such a stream need not close it.
    const told = events.length > 1 ? events.filter(({ type }) => type !== 'turnStarted') : events;
    for (const event of told) note(reply, event);
    // The decoder gives nothing for a record that repeats what is known.
    const isEvent = events.length > 0 || (reply.isStream && record !== undefined);
    const progress = isEvent ? events.map(progressOf).findLast(Boolean) : line.trim() && 'producing a response...';
    if (progress && progress !== said) onProgress(`Codex: ${progress}`);
    said = progress || said;
  }

  // The line that was dropped may have been the answer, and what came before it only a draft.
  const splitter = createLineSplitter(readLine, () => Object.assign(reply, { text: '', lastError: TOO_LONG_NOTICE }));
  for await (const chunk of stdout.setEncoding('utf8')) {
    splitter.push(chunk);
    if (!reply.isStream) plain += chunk;
  }
  splitter.end();
  return reply.isStream ? reply : { ...reply, text: plain.trim() };
}

function note(reply: Reply, event: Event): void {
  reply.isStream = true;
  if (event.type === 'turnStarted' || event.type === 'turnEnded') reply.isMidTurn = event.type === 'turnStarted';
  if (event.type === 'itemCompleted' && event.item.kind === 'message') reply.text = event.item.text.trim();
  if (event.type === 'notice' && event.level === 'error') reply.lastError = event.text;
  if (event.type === 'turnEnded' && event.outcome === 'failed') {
    reply.failure = event.error ?? reply.lastError ?? 'it gave no reason.';
  }
}

function progressOf(event: Event): string | undefined {
  switch (event.type) {
    case 'session':
    case 'turnStarted':
      return 'started.';
    case 'itemStarted':
      return event.item.kind === 'command' ? 'reading the source...' : 'working...';
    case 'itemCompleted':
      return event.item.kind === 'message' ? 'drafted the response.' : undefined;
    case 'turnEnded':
      return event.outcome === 'completed' ? 'finished.' : undefined;
    default:
      return undefined;
  }
}
