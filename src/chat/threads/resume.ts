import { existsSync } from 'node:fs';
import { messageOf, UserError } from '../../errors.js';
import { anything, maybeText, reader, text, texts } from '../../protocol/fields.js';
import { findRollout, threadIdOf } from '../../run-files/rollouts.js';
import type { Chat, ThreadSettings } from '../chat.js';
import { leaveFor } from './new-thread.js';
import { type Held, openWith } from './open-with.js';
import { recordedSettings } from './recorded-settings.js';
import { savedHistory } from './saved-history.js';
import { sandboxType, switchThread, threadParams } from './thread.js';
import { newestThread, pickThread } from './thread-picker.js';
import { ensureTrust } from './trust.js';

/** `id` may also be a thread's name. */
export type ThreadTarget = 'pick' | 'last' | { readonly id: string };

type Reopening = 'resume' | 'fork';

const TITLES = { resume: 'Resume a previous session', fork: 'Fork a previous session' } as const;

const readReply = reader({ thread: anything });
const readThread = reader({ name: maybeText, cwd: text });
const readPolicy = reader({ writableRoots: texts });

/** Puts a saved thread, or a fork of it, on screen with its history. False if the user thinks better of it. */
export async function reopenThread(chat: Chat, kind: Reopening, target: ThreadTarget): Promise<boolean> {
  let opened = false;
  await switchThread(chat, async () => {
    const threadId = await idOf(chat, kind, target);
    opened = threadId !== undefined && (await reopen(chat, kind, threadId));
  }).catch((error: unknown) => {
    throw error instanceof UserError ? error : new UserError(`Could not ${kind} the thread: ${messageOf(error)}`);
  });
  return opened;
}

async function idOf(chat: Chat, kind: Reopening, target: ThreadTarget): Promise<string | undefined> {
  if (target === 'pick') return pickThread(chat, TITLES[kind]);
  if (target === 'last') return newestThread(chat);
  const id = threadIdOf(target.id);
  if (id === undefined) throw noSuchThread(target.id);
  return id;
}

async function reopen(chat: Chat, kind: Reopening, threadId: string): Promise<boolean> {
  const { app } = chat;
  const isOpen = threadId === chat.threadId;
  if (isOpen && kind === 'resume') return true;
  const rollout = findRollout(threadId);
  if (rollout === undefined)
    throw isOpen ? new UserError('There is nothing to fork before the first turn.') : noSuchThread(threadId);
  const thread = readThread(readReply(await chat.server.request('thread/read', { threadId })).thread);
  const held = isOpen ? chat.state.settings : withFlags(chat, await recordedSettings(rollout, thread.cwd));
  if (!existsSync(held.cwd)) throw new UserError(`The thread's folder is gone: ${held.cwd}. Name another with -C.`);
  if (!(await ensureTrust(chat, held.cwd))) return false;
  const [reply, history] = await Promise.all([
    openWith(chat, `thread/${kind}`, held, { threadId }),
    savedHistory(rollout),
  ]);
  leaveFor(chat, reply, history.cells);
  if (history.usage) app.dispatch([{ type: 'usage', usage: history.usage }]);
  if (kind === 'fork')
    app.notify('info', `Thread forked from ${thread.name ? `${thread.name} (${threadId})` : threadId}`);
  return true;
}

function noSuchThread(name: string): UserError {
  return new UserError(`No saved thread has the id or name ${name}.`);
}

/** Only the command line can widen what a thread had. */
function withFlags(chat: Chat, recorded: ThreadSettings): Held {
  const { flags } = chat;
  const cwd = flags.cwd ?? recorded.cwd;
  const { sandbox = flagged(chat, 'sandbox_mode'), approvalPolicy = flagged(chat, 'approval_policy') } = threadParams(
    chat,
    cwd,
  );
  const held = { ...recorded, cwd, approvalPolicy: approvalPolicy ?? recorded.approvalPolicy };
  if (sandbox !== undefined) return { ...held, sandboxMode: String(sandbox), sandboxPolicy: undefined };
  if (flags.addDirs.length === 0) return held;
  if (sandboxType(held.sandboxPolicy) === 'readOnly') {
    throw new UserError('--add-dir cannot make a folder writable in a read-only thread. Add `-s workspace-write`.');
  }
  if (sandboxType(held.sandboxPolicy) !== 'workspaceWrite') return held;
  const writableRoots = [...readPolicy(held.sandboxPolicy).writableRoots, ...flags.addDirs];
  return { ...held, sandboxPolicy: { ...(held.sandboxPolicy as object), writableRoots } };
}

/** A setting's value, if `-c` or `--profile` gave it. */
function flagged({ flags, setup }: Chat, key: string): unknown {
  const given = Object.hasOwn(setup.profile, key) || flags.config.some((entry) => entry.split('=')[0]?.trim() === key);
  return given ? setup.config[key] : undefined;
}
