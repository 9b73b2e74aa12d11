import type { Event } from '../protocol/event.js';
import type { Cell } from './cells.js';
import { commit } from './commit.js';
import { changeTurn, closeDraft, type Draft, nextId, openDraft } from './draft.js';
import { addDelta, addProgress, completeItem, startItem } from './items.js';
import { abandonProse } from './messages.js';
import type { Run, Step } from './run.js';
import { sendToBackground, writeToTerminal } from './terminals.js';
import { addNotice, endInput, endTurn, setApproval, setAutoReview, startTurn } from './turns.js';

type WithoutId<Each> = Each extends unknown ? Omit<Each, 'id'> : never;

/** A cell that is yet to be given an id. */
export type NewCell = WithoutId<Cell>;

/** The run after `event`. Pure: it reads no clock and changes nothing that it is given. */
export function update(run: Run, event: Event): Step {
  return updateAll(run, [event]);
}

/** As `update`, for several events in order. */
export function updateAll(run: Run, events: readonly Event[]): Step {
  const draft = openDraft(run);
  for (const event of events) {
    draft.at = event.at;
    if (showsLife(event)) noteLife(draft);
    apply(draft, event);
  }
  return closeDraft(draft);
}

/** Adds something that the front end has to say, in its place among the run's own cells. */
export function addCell(run: Run, cell: NewCell): Step {
  const draft = openDraft(run);
  commit(draft, { ...cell, id: nextId(draft) });
  return closeDraft(draft);
}

function showsLife({ type }: Event): boolean {
  return type !== 'interrupting' && type !== 'stoppingTerminals' && type !== 'session' && type !== 'notice';
}

function noteLife(draft: Draft): void {
  if (draft.turn?.retry || draft.turn?.busy || (draft.at !== undefined && draft.at !== draft.turn?.lastEventAt)) {
    changeTurn(draft, { retry: undefined, busy: undefined, lastEventAt: draft.at });
  }
}

function apply(draft: Draft, event: Event): void {
  switch (event.type) {
    case 'delta':
      addDelta(draft, event);
      break;
    case 'itemStarted':
      startItem(draft, event.item);
      break;
    case 'itemCompleted':
      completeItem(draft, event.item);
      break;
    case 'turnStarted':
      startTurn(draft, event.turnId);
      break;
    case 'turnEnded':
      endTurn(draft, event);
      break;
    case 'backgrounded':
      sendToBackground(draft, event.id, event.processId, event.output);
      break;
    case 'terminalInput':
      writeToTerminal(draft, event.processId, event.text);
      break;
    case 'approval':
      setApproval(draft, event.id, event.pending);
      break;
    case 'autoReview':
      setAutoReview(draft, event);
      break;
    case 'progress':
      addProgress(draft, event.id, event.text);
      break;
    case 'busy':
      changeTurn(draft, { busy: { title: event.title, details: event.details }, answering: false });
      break;
    case 'retrying':
      abandonProse(draft);
      changeTurn(draft, { retry: { message: event.message, details: event.details }, answering: false });
      break;
    case 'notice':
      addNotice(draft, event.level, event.text);
      break;
    case 'usage':
      draft.usage = event.usage;
      break;
    case 'session': {
      const known = Object.entries(event.info).filter(([, value]) => value !== undefined);
      draft.session = { ...draft.session, ...Object.fromEntries(known) };
      break;
    }
    case 'interrupting':
      changeTurn(draft, { interrupting: event.pending });
      break;
    case 'stoppingTerminals':
      draft.memory.stopping = draft.terminals.map(({ id }) => id);
      break;
    case 'inputEnded':
      endInput(draft);
      break;
  }
}
