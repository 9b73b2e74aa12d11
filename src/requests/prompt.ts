import { maybeText, reader } from '../protocol/fields.js';
import type { Run } from '../run/run.js';
import { commandPrompt } from './command.js';
import { elicitationPrompt } from './elicitation.js';
import { patchPrompt } from './patch.js';
import { permissionsPrompt } from './permissions.js';
import { questionsPrompt } from './questions.js';
import type { RequestPrompt } from './request-prompt.js';

const PROMPTS = new Map<string, (params: unknown, run: Run) => RequestPrompt | undefined>([
  ['item/commandExecution/requestApproval', commandPrompt],
  ['item/fileChange/requestApproval', patchPrompt],
  ['item/permissions/requestApproval', permissionsPrompt],
  ['item/tool/requestUserInput', questionsPrompt],
  ['mcpServer/elicitation/request', elicitationPrompt],
]);

const readIds = reader({ itemId: maybeText, threadId: maybeText });

/** Nothing for a request that is unknown, or too malformed to show truthfully. `run` is that of the asking thread. */
export function promptFor(method: string, params: unknown, run: Run): RequestPrompt | undefined {
  const prompt = PROMPTS.get(method)?.(params, run);
  return prompt && { ...readIds(params), ...prompt };
}
