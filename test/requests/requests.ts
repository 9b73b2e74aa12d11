import type { Dialog } from '../../src/dialogs/dialog.js';
import type { FileChange } from '../../src/protocol/items.js';
import { promptFor } from '../../src/requests/prompt.js';
import type { Decision } from '../../src/requests/request-prompt.js';
import { EMPTY_RUN, type Run } from '../../src/run/run.js';

const RUN: Run = { ...EMPTY_RUN, session: { cwd: '/repo' } };

function dialogFor(method: string, params: object, run = RUN): Dialog<Decision> {
  const prompt = promptFor({ method, params: { threadId: 'thread', itemId: 'item', ...params } }, { run });
  if (!prompt) throw new Error(`No prompt for ${method}`);
  return prompt.dialog;
}

export function command(params: object): Dialog<Decision> {
  return dialogFor('item/commandExecution/requestApproval', { command: '/bin/bash -c ls', cwd: '/repo', ...params });
}

export function patch(changes: readonly FileChange[], params: object = {}): Dialog<Decision> {
  const active = [{ kind: 'patch', id: 'item', status: 'running', changes } as const];
  return dialogFor('item/fileChange/requestApproval', params, { ...RUN, active });
}

export function permissions(profile: object): Dialog<Decision> {
  return dialogFor('item/permissions/requestApproval', { permissions: profile });
}

export function questions(...asked: object[]): Dialog<Decision> {
  return dialogFor('item/tool/requestUserInput', { questions: asked });
}

export function elicitation(params: object, properties: object = {}, required: string[] = []): Dialog<Decision> {
  const requestedSchema = { type: 'object', properties, required };
  return dialogFor('mcpServer/elicitation/request', { serverName: 'docs', mode: 'form', requestedSchema, ...params });
}
