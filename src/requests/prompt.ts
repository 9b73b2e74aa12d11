import { maybeText, reader } from '../protocol/fields.js';
import { commandPrompt } from './command.js';
import { elicitationPrompt } from './elicitation.js';
import { patchPrompt } from './patch.js';
import { permissionsPrompt } from './permissions.js';
import { questionsPrompt } from './questions.js';
import type { Asker, RequestPrompt, ServerRequest } from './request-prompt.js';

const PROMPTS = new Map<string, (params: unknown, asker: Asker) => RequestPrompt | undefined>([
  ['item/commandExecution/requestApproval', commandPrompt],
  ['item/fileChange/requestApproval', patchPrompt],
  ['item/permissions/requestApproval', permissionsPrompt],
  ['item/tool/requestUserInput', questionsPrompt],
  ['mcpServer/elicitation/request', elicitationPrompt],
]);

const readIds = reader({ itemId: maybeText, threadId: maybeText });

/** Nothing for a request that is unknown, or too malformed to show truthfully. */
export function promptFor({ method, params }: ServerRequest, asker: Asker): RequestPrompt | undefined {
  const prompt = PROMPTS.get(method)?.(params, asker);
  return prompt && { ...readIds(params), ...prompt };
}
