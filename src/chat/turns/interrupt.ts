import { messageOf } from '../../errors.js';
import { list, reader, text } from '../../protocol/fields.js';
import { runningCommands } from '../../run/commands.js';
import { isClosed } from '../../run/draft.js';
import type { Run } from '../../run/run.js';
import type { Chat } from '../chat.js';

const STOP_PATIENCE_MS = 8000;
const readTerminals = reader({ data: list });
const readTerminal = reader({ itemId: text, processId: text });

/** Asks Codex to stop the turn. Nothing is shown as stopped until Codex says that it is. */
export function interrupt(chat: Chat): void {
  const { app } = chat;
  const { turn } = app.state.run;
  if (!turn || turn.interrupting) return;
  app.dispatch([{ type: 'interrupting', pending: true }]);
  setTimeout(giveUp, STOP_PATIENCE_MS, chat, turn.startedAt, 'Codex has not stopped the turn.').unref();
  sendInterrupt(chat);
}

/** Codex refuses an interrupt that comes before `turn/started`, so an early one is sent when that comes. */
export function sendInterrupt(chat: Chat): void {
  const { turn } = chat.app.state.run;
  if (!turn?.interrupting || turn.id === undefined) return;
  const send = (): Promise<unknown> => chat.request('turn/interrupt', { turnId: turn.id });
  (leavesOrphans(chat) ? chat.server.codex.beforeInterrupt(chat.threadId ?? '').then(send) : send()).catch(
    (error: unknown) => {
      giveUp(chat, turn.startedAt, `Codex did not stop the turn: ${messageOf(error)}`);
    },
  );
}

export function leavesOrphans({ app }: Chat): boolean {
  return app.state.run.active.some((cell) => cell.kind === 'hook' || (cell.kind === 'command' && cell.byUser));
}

/** A command with a terminal of its own survives an interrupt. Those that the model had moved on from may stay. */
export async function endAbandonedCommands(chat: Chat): Promise<void> {
  const { data } = readTerminals(await chat.request('thread/backgroundTerminals/list'));
  const { run } = chat.app.state;
  const abandoned = data
    .map(readTerminal)
    .filter(({ itemId }) => !run.terminals.some(({ id }) => id === itemId))
    // By now another turn may have started commands of its own.
    .filter(({ itemId }) => !run.turn || isClosed(run, itemId));
  await Promise.all(
    abandoned.map(({ processId }) => chat.request('thread/backgroundTerminals/terminate', { processId })),
  );
}

/** Codex leaves running the sub-agents that a stopped turn was waiting for, and nothing else here could stop them. */
export async function stopAwaitedAgents(chat: Chat, agents: ReadonlyMap<string, { readonly run: Run }>): Promise<void> {
  // With a steer waiting, Esc only hurries that along.
  if (chat.state.steers.length > 0) return;
  const waits = chat.app.state.run.active.flatMap((cell) =>
    cell.kind === 'agent' && cell.tool === 'wait' ? [cell] : [],
  );
  const isAwaited = (id: string): boolean =>
    waits.some((wait) => wait.agents.length === 0 || wait.agents.some(({ threadId }) => threadId === id));
  const stops = Array.from(agents, async ([threadId, { run }]) => {
    if (!run.turn || !isAwaited(threadId)) return;
    // An agent that has just finished by itself refuses.
    await chat.request('turn/interrupt', { threadId, turnId: run.turn.id }).catch(() => {});
    await chat.request('thread/backgroundTerminals/clean', { threadId });
  });
  await Promise.all(stops);
}

export function followProcesses({ app, server, threadId = '' }: Chat): void {
  const { run } = app.state;
  const hooks = run.active.filter(({ kind }) => kind === 'hook');
  server.codex.track(threadId, [...runningCommands(run), ...run.terminals, ...hooks]);
}

function giveUp({ app }: Chat, startedAt: number | undefined, reason: string): void {
  const { turn } = app.state.run;
  // An interrupt that is still held back has not been ignored.
  if (!turn?.interrupting || turn.startedAt !== startedAt || turn.id === undefined) return;
  app.dispatch([{ type: 'interrupting', pending: false }]);
  app.notify('warning', `${reason} Try again, or leave with /quit.`);
}
