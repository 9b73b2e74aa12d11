import type { RequestId } from '../codex/notifications.js';
import type { Decision } from '../requests/request-prompt.js';
import type { Change } from './change.js';
import { interrupt } from './interrupt.js';
import type { OpenRequest } from './thread.js';

export function addRequest(change: Change, request: OpenRequest): void {
  const { requests } = change.thread;
  if (requests.some(({ id }) => id === request.id)) return;
  change.set({ requests: [...requests, request] });
  change.tellUser({ type: 'announceRequest', request });
}

/** Answers a request once, and only if it is still open. */
export function decide(change: Change, requestId: RequestId, { cell, settles, interrupts, response }: Decision): void {
  if (change.thread.link !== 'attached' || !removeRequest(change, requestId)) return;
  if (cell) change.add(cell);
  if (settles) change.record({ type: 'itemCompleted', item: settles, at: change.now });
  // The interrupt goes first, or the model would be given the answer and carry on for a moment.
  if (interrupts) interrupt(change);
  change.askServer({ type: 'answer', requestId, response });
}

/** Codex does not say who settled a request, or how. */
export function closeResolvedRequest(change: Change, requestId: RequestId, hasOtherClients: boolean): void {
  const { turn } = change.thread.run;
  if (!removeRequest(change, requestId) || !hasOtherClients || !turn || turn.interrupting) return;
  change.notify('info', 'That request was settled from another window.');
}

function removeRequest(change: Change, requestId: RequestId): boolean {
  const { requests } = change.thread;
  change.set({ requests: requests.filter(({ id }) => id !== requestId) });
  return change.thread.requests.length < requests.length;
}
