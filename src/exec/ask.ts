import { UserError } from '../errors.js';
import { describeExit, type ExecProcess, startExec, type TurnOptions } from './exec-process.js';
import { missingFeatures } from './missing-features.js';
import { readOnlyArguments } from './read-only.js';
import type { Reply } from './reply.js';

const NO_MESSAGE = 'Codex ended without a final message.';

export interface AskOptions extends TurnOptions {
  /** Told each time that Codex moves on, in a sentence that quotes nothing: `Codex: reading the source...` */
  readonly onProgress?: (message: string) => void;
  /** Stops Codex and its commands. `ask` then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Asks Codex a question in a read-only sandbox, which no option widens. Gives its last message, trimmed. */
export async function ask(prompt: string, options: AskOptions = {}): Promise<string> {
  const { signal, onProgress = () => {} } = options;
  if (prompt.trim() === '') throw new UserError('The prompt is empty.');
  const readOnly = await readOnlyArguments(options);
  signal?.throwIfAborted();
  const codex = startExec(readOnly, prompt, options);
  signal?.addEventListener('abort', codex.stop);
  try {
    // It loads while Codex starts.
    const { readReply } = await import('./reply.js');
    const reply = await readReply(codex.stdout, onProgress);
    signal?.throwIfAborted();
    return await answerOf(reply, codex, options);
  } finally {
    signal?.removeEventListener('abort', codex.stop);
    await codex.stop();
  }
}

async function answerOf(reply: Reply, codex: ExecProcess, options: AskOptions): Promise<string> {
  const exit = await codex.exited;
  options.signal?.throwIfAborted();
  const { text, failure, isStream, isMidTurn } = reply;
  if (failure !== undefined) throw new UserError(`Codex failed: ${failure}`, 1);
  if (exit.exitCode !== 0) {
    const reason = describeExit(exit, reply.lastError ?? codex.stderrTail());
    if (isStream && text === '') throw new UserError(`${NO_MESSAGE} ${reason}`, 1);
    if (isStream) throw new UserError(reason, isMidTurn ? 3 : 1);
    const missing = await missingFeatures(options.codex ?? 'codex');
    if (missing.length > 0) throw new UserError(`This Codex has no ${missing.join(', ')}. Update it. ${reason}`);
    throw new UserError(reason, exit.exitCode === 2 ? 2 : 1);
  }
  if (text === '') throw new UserError(`${NO_MESSAGE} ${reply.lastError ?? ''}`.trim(), 1);
  if (isMidTurn) throw new UserError("Codex's output ended before its turn did, so there is no final message.", 3);
  return text;
}
