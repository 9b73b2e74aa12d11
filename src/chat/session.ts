import { setTimeout as sleep } from 'node:timers/promises';
import { applyTuiSettings } from '../app/tui-settings.js';
import type { ServerListener } from '../codex/app-server.js';
import { UserError } from '../errors.js';
import type { CodexFlags, DisplayFlags } from '../flags.js';
import { withVim } from '../input/composer/draft.js';
import { draftText } from '../input/composer/state.js';
import { maybeText, reader } from '../protocol/fields.js';
import { showTitle } from './attention.js';
import type { Chat } from './chat.js';
import { FileSearch } from './keyboard/file-search.js';
import { handleChatInput } from './keyboard/keys.js';
import { loadPrompts, rememberPrompt, savePrompts } from './keyboard/prompts.js';
import { loadSkills } from './keyboard/skills.js';
import { warnOfSkippedHooks } from './server/hooks.js';
import { reconnect } from './server/reconnect.js';
import { Router } from './server/router.js';
import type { CodexSetup } from './server/setup.js';
import { reopenThread, type ThreadTarget } from './threads/resume.js';
import { sandboxType, startThread } from './threads/thread.js';
import { ensureTrust } from './threads/trust.js';
import { leavesOrphans } from './turns/interrupt.js';
import { enqueue, sendQueued } from './turns/outbox.js';
import { promptOf, takeWaiting } from './turns/turns.js';

/** What the command line asks of a session. */
export interface ChatRequest {
  readonly start: { readonly kind: 'new' } | { readonly kind: 'resume' | 'fork'; readonly target: ThreadTarget };
  readonly prompt?: string;
  readonly flags: CodexFlags;
  readonly display: DisplayFlags;
}

// A server that dies again sooner than this is not restarted unasked.
const STEADY_MS = 5000;
const STOP_PATIENCE_MS = 1000;
const readConfig = reader({ model: maybeText, model_reasoning_effort: maybeText });

/** Wires a chat to its keys and its server, and opens its first thread. */
export async function openSession(
  chat: Chat,
  setup: Promise<CodexSetup>,
  { start, prompt = '' }: ChatRequest,
): Promise<void> {
  const { app, flags } = chat;
  listen(chat);
  if (prompt !== '' || flags.images.length > 0) enqueue(chat, { ...promptOf(prompt), images: flags.images });
  chat.setup = await setup;
  const prompts = loadPrompts(chat);
  applyTuiSettings(app, chat.setup.tui);
  if (chat.setup.tui.vim_mode_default === true) chat.set({ composer: withVim(chat.state.composer, true) });
  if (!(await (start.kind === 'new' ? startFirstThread(chat) : reopenThread(chat, start.kind, start.target)))) {
    app.lifetime.end();
    return;
  }
  chat.attempt(Promise.all([prompts.then(() => savePrompts(chat)), warnOfSkippedHooks(chat)]));
}

/** Saves what was written and never sent, stops whatever Codex is running, and lets it go. */
export async function closeSession(chat: Chat): Promise<void> {
  const { app, server } = chat;
  const { turn, terminals } = app.state.run;
  const unsent = [...takeWaiting(chat).map(({ text }) => text), draftText(chat.state.composer)];
  chat.set({ ready: false });
  const leaves = leavesOrphans(chat);
  if (leaves) await server.codex.beforeInterrupt(chat.threadId ?? '');
  const stopped =
    turn?.id === undefined ? undefined : chat.request('turn/interrupt', { turnId: turn.id }).catch(() => {});
  if (turn || terminals.length > 0) chat.request('thread/backgroundTerminals/clean').catch(() => {});
  app.dispatch([{ type: 'inputEnded', at: Date.now() }]);
  await Promise.allSettled([server.close(), ...unsent.map((text) => rememberPrompt(chat, text))]);
  if (leaves) await Promise.race([stopped, sleep(STOP_PATIENCE_MS, undefined, { ref: false })]);
  await server.codex.endLeftovers();
}

function listen(chat: Chat): void {
  const { app } = chat;
  const router = new Router(chat);
  const fileSearch = new FileSearch(chat);
  let diedAt = 0;
  const listener: ServerListener = {
    message: (message) => {
      router.receive(message);
      fileSearch.receive(message);
      if (message.method === 'skills/changed') chat.attempt(loadSkills(chat));
      sendQueued(chat);
    },
    lineTooLong: () => app.notify('warning', 'Skipped a message from Codex that is over 128 MB.'),
    died: (reason) => {
      router.forgetServer();
      // Whatever is opening a thread sees the death for itself.
      if (!chat.state.ready) return;
      void reconnect(chat, reason, listener, Date.now() - diedAt > STEADY_MS);
      diedAt = Date.now();
    },
  };
  chat.server.listener = listener;
  chat.onReady = () => {
    if (chat.server.death !== undefined) return listener.died(chat.server.death);
    router.releaseHeld();
    sendQueued(chat);
    chat.attempt(loadSkills(chat));
  };
  app.mode = {
    now: Date.now,
    input: (input) => {
      handleChatInput(chat, input);
      fileSearch.sync();
    },
  };
  app.subscribe(() => {
    showTitle(chat);
    // A dialog that has just closed may have been all that held the queue.
    sendQueued(chat);
  });
}

async function startFirstThread(chat: Chat): Promise<boolean> {
  const { flags, state } = chat;
  if (!(await ensureTrust(chat, state.settings.cwd))) return false;
  const { model, model_reasoning_effort: effort } = readConfig(chat.setup.config);
  // From here the session takes prompts, and holds them for the moment that the thread needs to start.
  chat.set({ settings: { ...state.settings, model: flags.model ?? model, effort: flags.effort ?? effort } });
  await startThread(chat);
  if (flags.addDirs.length > 0 && sandboxType(chat.state.settings.sandboxPolicy) === 'readOnly') {
    throw new UserError('--add-dir cannot make a folder writable in a read-only sandbox. Add `-s workspace-write`.');
  }
  return true;
}
