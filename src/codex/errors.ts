import { readableError } from '../protocol/error-text.js';

export const METHOD_NOT_FOUND = -32601;
const OVERLOADED = -32001;

/** Codex gives all of these the one code for an invalid request, so only its words tell them apart. */
const WORDINGS = {
  unknownMethod: /unknown variant/,
  /** Another process has the thread. */
  locked: /already has an active writer/,
  /** A thread is saved only once it has had a turn. */
  unsaved: /no rollout found|not materialized/i,
  unknownThread: /thread not (?:loaded|found)|invalid thread id/i,
  /** An older release saved the thread. */
  notPaginated: /only supports paginated/,
  otherTurn: /expected active turn id .* but found `?([\w-]+)/,
} as const;

export type Refusal = keyof typeof WORDINGS | 'overloaded';

/** Codex answered a request with an error. */
export class CodexError extends Error {
  readonly code: number | undefined;
  readonly refusal: Refusal | undefined;

  constructor(message: string, code?: number) {
    super(readableError(message));
    this.code = code;
    this.refusal = refusalOf(message, code);
  }

  /** The turn that is running, if the request named another. */
  get activeTurnId(): string | undefined {
    return WORDINGS.otherTurn.exec(this.message)?.[1];
  }
}

/** The server died or the link to it broke, so a request may or may not have been carried out. */
export class ConnectionLostError extends Error {}

export function isRefusal(error: unknown, refusal: Refusal): boolean {
  return error instanceof CodexError && error.refusal === refusal;
}

function refusalOf(message: string, code: number | undefined): Refusal | undefined {
  if (code === OVERLOADED) return 'overloaded';
  if (code === METHOD_NOT_FOUND) return 'unknownMethod';
  return (Object.keys(WORDINGS) as (keyof typeof WORDINGS)[]).find((name) => WORDINGS[name].test(message));
}
