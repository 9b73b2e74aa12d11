import type { Readable } from 'node:stream';
import { createExecDecoder } from '../protocol/exec/decode.js';
import { isObject } from '../protocol/fields.js';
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
    const isEvent = typeof record?.type === 'string' && /^(?:(?:thread|turn|item)\.|error$)/.test(record.type);
    const progress = isEvent ? progressOf(record) : line.trim() && 'producing a response...';
    if (progress && progress !== said) onProgress(`Codex: ${progress}`);
    said = progress || said;
    if (!isEvent) return;
    reply.isStream = true;
    if (String(record.type).match(/^turn\.(?:started|completed|failed)$/))
      reply.isMidTurn = record.type === 'turn.started';
    for (const event of decode(record)) {
      if (event.type === 'itemCompleted' && event.item.kind === 'message') reply.text = event.item.text.trim();
      if (event.type === 'notice' && event.level === 'error') reply.lastError = event.text;
      if (event.type === 'turnEnded' && event.outcome === 'failed') {
        reply.failure = event.error ?? reply.lastError ?? 'it gave no reason.';
      }
    }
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

function progressOf({ type, item }: Record<string, unknown>): string | undefined {
  const kind = isObject(item) ? (item.type ?? item.item_type) : undefined;
  switch (type) {
    case 'thread.started':
    case 'turn.started':
      return 'started.';
    case 'item.started':
      return kind === 'command_execution' ? 'reading the source...' : 'working...';
    case 'item.completed':
      return kind === 'agent_message' || kind === 'assistant_message' ? 'drafted the response.' : undefined;
    case 'turn.completed':
      return 'finished.';
    default:
      return undefined;
  }
}
