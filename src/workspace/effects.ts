import { readFileSync } from 'node:fs';
import { ConnectionLostError } from '../codex/errors.js';
import type { UserInput } from '../codex/params.js';
import { messageOf } from '../errors.js';
import type { Message } from '../input/composer/state.js';
import { isClosed } from '../run/draft.js';
import type { ServerEffect, Task } from '../thread/actions.js';
import { descendantsOf } from './agents.js';
import { reasoningSummary } from './open-params.js';
import { interruptTurn } from './stop.js';
import type { ThreadHandle } from './thread-handle.js';
import type { Workspace } from './workspace.js';

const INTERRUPT_TIMEOUT_MS = 8000;

/** Does what a thread has asked of the server. A failure comes back to the thread as an action or a notice. */
export function runEffect(workspace: Workspace, thread: ThreadHandle, effect: ServerEffect): void {
  thread.inBackground(perform(workspace, thread, effect));
}

async function perform(workspace: Workspace, thread: ThreadHandle, effect: ServerEffect): Promise<unknown> {
  switch (effect.type) {
    case 'startTurn': {
      const { task, startedAt } = effect;
      return startTurn(workspace, thread, task).catch((error: unknown) => {
        // A shared server may have taken it. Joining again will tell.
        if (error instanceof ConnectionLostError && workspace.isShared) return;
        thread.dispatch({ type: 'taskRefused', task, startedAt, reason: messageOf(error) });
      });
    }
    case 'runShell':
      return thread.request('thread/shellCommand', { command: effect.command });
    case 'steer': {
      const { id, message } = effect.steer;
      try {
        const params = { expectedTurnId: effect.turnId, input: inputOf(message, workspace), clientUserMessageId: id };
        return await workspace.client.steer({ threadId: thread.id, ...params });
      } catch (error) {
        return error instanceof ConnectionLostError || thread.dispatch({ type: 'steerRefused', steerId: id });
      }
    }
    case 'interruptTurn': {
      const fail = (reason: string): void => {
        if (workspace.client.isOpen) thread.dispatch({ type: 'interruptFailed', startedAt: effect.startedAt, reason });
      };
      setTimeout(fail, INTERRUPT_TIMEOUT_MS, 'Codex has not stopped the turn.').unref();
      return interruptTurn(workspace, thread.state, effect.turnId).catch((error: unknown) =>
        fail(`Codex did not stop the turn: ${messageOf(error)}`),
      );
    }
    case 'pauseGoal':
      await thread.request('thread/goal/set', { origin: 'user', status: 'paused' });
      return thread.notify('info', 'Goal paused.', '/goal resume takes it up again.');
    case 'endAbandonedCommands':
      return Promise.all([endAbandonedCommands(workspace, thread), workspace.leftovers.endLeftovers(thread.id)]);
    case 'stopAgents': {
      const named = effect.threadIds.flatMap((id) => workspace.find(id) ?? []);
      const agents = (effect.threadIds.length > 0 ? named : [thread.state]).flatMap(({ id }) =>
        descendantsOf(workspace, id),
      );
      for (const { id, run } of [...named, ...agents]) if (run.turn) workspace.dispatch(id, { type: 'interrupt' });
      return undefined;
    }
    case 'answer':
      return workspace.client.answer(effect.requestId, effect.response);
  }
}

async function startTurn(workspace: Workspace, thread: ThreadHandle, task: Task): Promise<unknown> {
  switch (task.kind) {
    case 'prompt': {
      const summary = reasoningSummary(workspace.setup);
      return thread.request('turn/start', {
        input: inputOf(task.message, workspace),
        clientUserMessageId: task.id,
        summary,
        turnTrigger: 'user',
      });
    }
    case 'shell':
      return thread.request('thread/shellCommand', { command: task.command });
    case 'review':
      return thread.request('review/start', { target: task.target });
    case 'compact':
      return thread.request('thread/compact/start', {});
  }
}

/** A command with a terminal of its own survives an interrupt. Those that the model had moved on from may stay. */
async function endAbandonedCommands({ client }: Workspace, thread: ThreadHandle): Promise<void> {
  const terminals = await client.list('thread/backgroundTerminals/list', { threadId: thread.id });
  const { run } = thread.state;
  const abandoned = terminals
    .filter(({ itemId }) => !run.terminals.some(({ id }) => id === itemId))
    // By now another turn may have started commands of its own.
    .filter(({ itemId }) => !run.turn || isClosed(run, itemId));
  await Promise.all(
    abandoned.map(({ processId }) => thread.request('thread/backgroundTerminals/terminate', { processId })),
  );
}

function inputOf({ text, images, skills }: Message, { isRemote }: Workspace): UserInput[] {
  // Codex finds an image's type from its bytes.
  const image = (path: string): UserInput =>
    isRemote
      ? { type: 'image', url: `data:image/png;base64,${readFileSync(path, 'base64')}` }
      : { type: 'localImage', path };
  return [
    ...images.map(image),
    ...(text === '' ? [] : [{ type: 'text' as const, text, text_elements: [] }]),
    ...skills.map(({ name, path }) => ({ type: 'skill' as const, name, path })),
  ];
}
