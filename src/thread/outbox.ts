// Messages on their way to Codex: in the order that they were entered, and never lost.
import type { Message } from '../input/composer/state.js';
import type { Task } from './actions.js';
import type { Change } from './change.js';
import type { QueuedMessage, Thread } from './thread.js';

// Codex refuses a longer message, so one that long is printed only if it comes back as accepted.
const MAX_ACCEPTED_LENGTH = 2 ** 20;

/** Sends queued messages until one of them has to wait. Every update ends with this. */
export function sendQueued(change: Change): void {
  for (let next = nextToSend(change.thread); next; next = nextToSend(change.thread)) {
    const { message } = next;
    change.set({ queued: change.thread.queued.filter((each) => each !== next) });
    if (message.kind === 'command') {
      change.set({ isRunningCommand: true });
      change.tellUser({ type: 'runCommand', message });
    } else if (change.thread.link === 'watching') change.returnToDraft([message]);
    else if (message.kind === 'shell') runShell(change, message);
    else submit(change, message);
  }
}

/** Starts a turn with the message or, if one is running, steers it. */
export function submit(change: Change, message: Message): void {
  const { run, steers, messagesSent } = change.thread;
  // Unique across sessions too, since a resumed thread still has the ids of earlier ones.
  const id = `ink-${change.now}-${messagesSent}`;
  change.set({ messagesSent: messagesSent + 1, stoppedAt: undefined });
  if (run.turn) {
    change.set({ steers: [...steers, { id, message, isSent: false }] });
    sendSteers(change);
    return;
  }
  startTask(change, { kind: 'prompt', id, message });
  if (message.text.length > MAX_ACCEPTED_LENGTH) return;
  const item = { kind: 'user', id, text: message.text, images: message.images } as const;
  change.record({ type: 'itemCompleted', item, at: change.now });
}

/** The turn shows at once, so that Esc works before Codex has answered. */
export function startTask(change: Change, task: Task): void {
  const startedAt = change.now;
  change.record({ type: 'turnStarted', at: startedAt });
  const { turns, history } = change.thread;
  change.set({ turns: [...turns, { startedAt, firstCell: history.length }] });
  change.askServer({ type: 'startTurn', task, startedAt });
}

export function undoRefusedTask(change: Change, task: Task, startedAt: number, reason: string): void {
  const { turn } = change.thread.run;
  // A turn that has its id did start, whatever became of the reply.
  if (turn?.startedAt !== startedAt || turn.id !== undefined) return;
  change.record({ type: 'turnEnded', outcome: 'failed', error: reason, at: change.now });
  change.returnToDraft([...('message' in task ? [task.message] : []), ...takeUnsent(change)]);
}

/** Sends the steers that waited for the turn to have an id. */
export function sendSteers(change: Change): void {
  const { run, steers } = change.thread;
  const turnId = run.turn?.id;
  if (turnId === undefined || run.turn?.interrupting || steers.every(({ isSent }) => isSent)) return;
  for (const steer of steers) if (!steer.isSent) change.askServer({ type: 'steer', turnId, steer });
  change.set({ steers: steers.map((steer) => ({ ...steer, isSent: true })) });
}

/** Some turns, such as reviews, cannot be steered. If the turn has ended, its end has dealt with the steer. */
export function queueRefusedSteer(change: Change, steerId: string): void {
  const { steers, queued } = change.thread;
  const steer = steers.find(({ id }) => id === steerId);
  if (!steer) return;
  change.set({
    steers: steers.filter((each) => each !== steer),
    queued: [...queued, { message: steer.message, awaitsTurnEnd: true }],
  });
}

/** Makes the steers that a turn never took up into the next prompt. Queued slash commands stay ahead of it. */
export function queueSteersNext(change: Change): void {
  const { steers, queued } = change.thread;
  const messages = steers.map(({ message }) => message);
  const message: Message = {
    kind: 'prompt',
    text: messages.map(({ text }) => text).join('\n'),
    images: messages.flatMap(({ images }) => images),
    skills: messages.flatMap(({ skills }) => skills),
  };
  const afterCommands = queued.findLastIndex((each) => each.message.kind === 'command') + 1;
  change.set({ steers: [], queued: queued.toSpliced(afterCommands, 0, { message, awaitsTurnEnd: true }) });
}

/** Every message that Codex has not taken up, steers first. */
export function unsentMessages({ steers, queued }: Thread): Message[] {
  return [...steers, ...queued].map(({ message }) => message);
}

export function takeUnsent(change: Change): Message[] {
  const unsent = unsentMessages(change.thread);
  change.set({ steers: [], queued: [] });
  return unsent;
}

function nextToSend({ link, isRunningCommand, queued, run }: Thread): QueuedMessage | undefined {
  if (isRunningCommand || link === 'opening' || link === 'reconnecting') return undefined;
  return run.turn ? queued.find(({ awaitsTurnEnd }) => !awaitsTurnEnd) : queued[0];
}

function runShell(change: Change, message: Message): void {
  const command = message.text.slice(1).trim();
  if (command === '') change.notify('info', 'Prefix a command with ! to run it locally', 'Example: !ls');
  else if (change.thread.run.turn) change.askServer({ type: 'runShell', command });
  else startTask(change, { kind: 'shell', command, message });
}
