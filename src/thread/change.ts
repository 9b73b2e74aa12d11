import { restoreMessages } from '../input/composer/draft.js';
import type { Message } from '../input/composer/state.js';
import type { Event, NoticeLevel } from '../protocol/event.js';
import { withAnswers } from '../protocol/questions.js';
import type { Step } from '../run/run.js';
import { addCell, type NewCell, updateAll } from '../run/update.js';
import type { Effect, ServerEffect, UserEffect } from './actions.js';
import type { Thread } from './thread.js';

/** An answer to the model's questions is sent in a wrapper, which is not for the user to read. */
export function readable(message: Message): Message {
  return { ...message, text: withAnswers({ text: message.text }).text };
}

/** One update under way: the thread as it now stands, and the effects asked for so far. */
export class Change {
  readonly effects: Effect[] = [];

  constructor(
    public thread: Thread,
    readonly now: number,
  ) {}

  set(fields: Partial<Thread>): void {
    this.thread = { ...this.thread, ...fields };
  }

  askServer(effect: ServerEffect): void {
    if (this.thread.link !== 'watching') this.effects.push({ to: 'server', ...effect });
  }

  tellUser(effect: UserEffect): void {
    this.effects.push({ to: 'user', ...effect });
  }

  /** Gives events to the run's reducer, with no other consequence. */
  record(event: Event): void {
    this.recordAll([event]);
  }

  recordAll(events: readonly Event[]): void {
    this.advance(updateAll(this.thread.run, events));
  }

  add(cell: NewCell): void {
    this.advance(addCell(this.thread.run, { ...cell, endedAt: this.now }));
  }

  notify(level: NoticeLevel, text: string, hint?: string): void {
    this.add({ kind: 'notice', level, text, hint });
  }

  returnToDraft(messages: readonly Message[]): void {
    this.set({ draft: restoreMessages(this.thread.draft, messages.map(readable)) });
  }

  private advance({ run, committed }: Step): void {
    const { history } = this.thread;
    this.set({ run, history: committed.length === 0 ? history : history.concat(committed) });
  }
}
