import { appendFileSync, openSync } from 'node:fs';
import { messageOf, UserError } from '../../errors.js';
import { parseJson } from '../../protocol/fields.js';
import { maskSecrets } from '../../secrets/mask.js';
import type { Transport } from './transport.js';

/** Whatever is under these is left out whole: keys, environments, headers, and what the user typed into a form. */
const PRIVATE_FIELDS =
  /^(?:shell_environment_policy.*|env|.*headers|answers|.*(?:api_?key|token|secret|password)|authUrl|userCode)$/i;
const LONGEST_TEXT = 20_000;

/** Also writes every message to `file`, one a line, for a bug report. */
export function withLog(transport: Transport, file: string): Transport {
  const log = openLog(file);
  const write = (direction: 'in' | 'out' | 'closed', message: unknown): void => {
    const isAnswer = direction === 'out' && typeof message === 'object' && message !== null && 'result' in message;
    const mask = (key: string, value: unknown): unknown => {
      if (value !== null && (PRIVATE_FIELDS.test(key) || (isAnswer && key === 'content'))) return '[left out]';
      return typeof value === 'string' ? maskSecrets(value).slice(0, LONGEST_TEXT) : value;
    };
    appendFileSync(log, `${JSON.stringify({ at: new Date().toISOString(), direction, message }, mask)}\n`);
  };
  return {
    listen: (listener) =>
      transport.listen({
        ...listener,
        message(text) {
          write('in', withoutDelta(parseJson(text) ?? text));
          listener.message(text);
        },
        closed(reason) {
          write('closed', reason.message);
          listener.closed(reason);
        },
      }),
    send(text) {
      write('out', parseJson(text));
      transport.send(text);
    },
    close: () => transport.close(),
  };
}

/** A key that is split between two deltas could not be recognised in either. The item's end has the whole text. */
function withoutDelta(message: unknown): unknown {
  const { params } = message as { params?: { delta?: unknown } };
  return typeof params?.delta === 'string'
    ? { ...(message as object), params: { ...params, delta: params.delta.length } }
    : message;
}

function openLog(file: string): number {
  try {
    return openSync(file, 'a', 0o600);
  } catch (error) {
    throw new UserError(`CODEX_INK_LOG cannot be written: ${messageOf(error)}`);
  }
}
