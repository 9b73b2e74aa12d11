import { maybeText, reader } from '../protocol/fields.js';
import { commandPrompt } from './command.js';
import { elicitationPrompt } from './elicitation.js';
import { patchPrompt } from './patch.js';
import { permissionsPrompt } from './permissions.js';
import { questionsPrompt } from './questions.js';
import type { Asker, RequestPrompt, ServerRequest } from './request-prompt.js';

export const PROMPTS: ReadonlyMap<string, (params: unknown, asker: Asker) => RequestPrompt> = new Map([
  ['item/commandExecution/requestApproval', commandPrompt],
  ['item/fileChange/requestApproval', patchPrompt],
  ['item/permissions/requestApproval', permissionsPrompt],
  ['item/tool/requestUserInput', questionsPrompt],
  ['mcpServer/elicitation/request', elicitationPrompt],
]);

/** Codex's other requests, and why none of them is a question for the user. */
export const NOT_FOR_USERS: Readonly<Record<string, string>> = {
  'item/tool/call': 'It calls a tool that the client declared when it started the thread, and we declare none.',
  'account/chatgptAuthTokens/refresh': "It goes to a client that holds the login's tokens. We leave those to Codex.",
  'attestation/generate': 'It goes to a client that offered attestation when it connected, and we do not.',
  applyPatchApproval: 'It belongs to the first protocol. Turns begun with turn/start ask with item/fileChange.',
  execCommandApproval: 'It belongs to the first protocol. Turns begun with turn/start ask with item/commandExecution.',
};

const readIds = reader({ itemId: maybeText, threadId: maybeText });

/** Nothing for a method that is not for the user. A request that cannot be shown truthfully offers only refusal. */
export function promptFor({ method, params }: ServerRequest, asker: Asker): RequestPrompt | undefined {
  const prompt = PROMPTS.get(method)?.(params, asker);
  return prompt && { ...readIds(params), ...prompt };
}
