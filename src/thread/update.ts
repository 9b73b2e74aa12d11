import { draftText, isEmpty } from '../input/composer/state.js';
import type { Effect, ThreadAction } from './actions.js';
import { Change } from './change.js';
import { giveUpInterrupt, interrupt, pauseGoal, sendInterrupt, wasJustStopped } from './interrupt.js';
import { queueRefusedSteer, sendQueued, startTask, submit, takeUnsent, undoRefusedTask } from './outbox.js';
import { addRequest, closeResolvedRequest, decide } from './requests.js';
import { type Link, promptOf, type Thread } from './thread.js';
import { applyEvents, keepTurnDiff } from './turns.js';

export interface ThreadStep {
  readonly thread: Thread;
  readonly effects: readonly Effect[];
}

const DENIALS_KEPT = 10;

/** The thread after `action`, and what has to be done about it. Pure: it reads no clock, and sends nothing. */
export function updateThread(thread: Thread, action: ThreadAction, now: number): ThreadStep {
  const change = new Change(thread, now);
  apply(change, action);
  sendQueued(change);
  return { thread: change.thread, effects: change.effects };
}

function apply(change: Change, action: ThreadAction): void {
  const { queued, denials, settings, undonePatches, historyVersion, run } = change.thread;
  switch (action.type) {
    case 'events':
      applyEvents(change, action.events);
      break;
    case 'addCell':
      change.add(action.cell);
      break;
    case 'replaceHistory':
      change.set({ ...action.with, historyVersion: historyVersion + 1 });
      break;

    case 'editDraft':
      change.set({ draft: action.draft });
      break;
    case 'returnToDraft':
      change.returnToDraft(action.messages);
      break;
    case 'editLastQueued':
      change.set({ queued: queued.slice(0, -1) });
      change.returnToDraft(queued.slice(-1).map(({ message }) => message));
      break;
    case 'inherit':
      change.set({ queued: [...queued, ...action.queued] });
      if (isEmpty(change.thread.draft)) change.set({ draft: action.draft });
      else change.returnToDraft(isEmpty(action.draft) ? [] : [promptOf(draftText(action.draft))]);
      break;

    case 'enter': {
      const { message, awaitsTurnEnd } = action;
      change.set({ queued: [...queued, { message, awaitsTurnEnd }], stoppedAt: undefined });
      break;
    }
    case 'submit':
      submit(change, action.message);
      break;
    case 'startTask':
      startTask(change, action.task);
      break;
    case 'commandStarted':
    case 'commandEnded':
      change.set({ isRunningCommand: action.type === 'commandStarted' });
      break;
    case 'taskRefused':
      undoRefusedTask(change, action.task, action.startedAt, action.reason);
      break;
    case 'steerRefused':
      queueRefusedSteer(change, action.steerId);
      break;

    case 'interrupt':
      interrupt(change);
      break;
    case 'interruptFailed':
      giveUpInterrupt(change, action.startedAt, action.reason);
      break;
    case 'goal': {
      const isNew = change.thread.goal?.status !== action.goal?.status;
      change.set({ goal: action.goal });
      if (isNew && (run.turn?.interrupting || wasJustStopped(change))) pauseGoal(change);
      break;
    }

    case 'requested':
      addRequest(change, action.request);
      break;
    case 'decide':
      decide(change, action.requestId, action.decision);
      break;
    case 'requestResolved':
      closeResolvedRequest(change, action.requestId, action.hasOtherClients);
      break;
    case 'denied':
      change.set({ denials: [...denials, action.denial].slice(-DENIALS_KEPT) });
      break;
    case 'denialApproved':
      change.set({ denials: denials.filter(({ id }) => id !== action.id) });
      break;

    case 'settings':
      change.set({ settings: { ...settings, ...action.settings } });
      break;
    case 'turnDiff':
      keepTurnDiff(change, action.diff);
      break;
    case 'undone':
      change.set({ undonePatches: new Set([...undonePatches, ...action.patchIds]) });
      break;
    case 'link':
      setLink(change, action.link);
      break;
    case 'serverEnded':
      change.record({ type: 'inputEnded', at: change.now });
      change.returnToDraft(takeUnsent(change));
      setLink(change, 'reconnecting');
      break;
  }
}

function setLink(change: Change, link: Link): void {
  // What a lost server asked can no longer be answered. One that still waits will ask again.
  change.set(link === 'reconnecting' ? { link, requests: [] } : { link });
  // Esc may have been pressed while there was no link.
  if (change.thread.run.turn?.interrupting) pauseGoal(change);
  sendInterrupt(change);
}
