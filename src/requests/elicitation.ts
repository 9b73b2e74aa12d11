import { approvalDialog, approvalKeys, exactRows } from '../dialogs/approval.js';
import { mapResult } from '../dialogs/chain.js';
import type { Dialog } from '../dialogs/dialog.js';
import { formDialog } from '../dialogs/form.js';
import type { Choice } from '../dialogs/select.js';
import { anything, isObject, maybeText, reader, table, text } from '../protocol/fields.js';
import { BOLD, CYAN, textLines } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { formContent, schemaFields } from './elicitation-form.js';
import type { Decision, RequestPrompt } from './request-prompt.js';

const readRequest = reader({
  serverName: text,
  mode: text,
  message: text,
  url: maybeText,
  requestedSchema: anything,
  _meta: anything,
});
const readMeta = reader({ codex_approval_kind: maybeText, persist: anything, tool_params: table });

type Request = ReturnType<typeof readRequest>;

/** An MCP server's request: to run one of its tools, to fill in a form, or to visit a page. */
export function elicitationPrompt(params: unknown): RequestPrompt | undefined {
  const request = readRequest(params);
  const dialog = request.mode === 'url' ? linkDialog(request) : schemaDialog(request);
  return dialog && { title: `Approval requested by ${request.serverName}`, dialog };
}

function schemaDialog(request: Request): Dialog<Decision> | undefined {
  const heading = `${request.serverName} asks: ${request.message}`;
  const fields = isObject(request.requestedSchema) ? schemaFields(request.requestedSchema, heading) : undefined;
  if (!fields) return undefined;
  if (fields.length === 0) return consentDialog(request);
  const form = formDialog({ noun: 'Field', fields });
  return mapResult(form, (answers) => (answers ? reply('accept', formContent(fields, answers)) : reply('cancel')));
}

function consentDialog({ serverName, message, _meta }: Request): Dialog<Decision> {
  const { codex_approval_kind: kind, persist, tool_params: parameters } = readMeta(_meta);
  const isTool = kind === 'mcp_tool_call';
  const allow = isTool ? 'Run the tool' : 'Allow this request';
  const remembered = (label: string, scope: string, until: string): Choice<Decision>[] => {
    const description = `${allow} and remember this choice for ${until}.`;
    return [persist].flat().includes(scope) ? [{ label, description, value: reply('accept', null, scope) }] : [];
  };
  const lines = Object.entries(parameters).flatMap(([name, value]) =>
    textLines(revealHidden(`${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)),
  );
  return approvalDialog({
    title: message,
    details: [['Server', message.includes(`the ${serverName} MCP server`) ? undefined : serverName, BOLD]],
    subject: ({ width }) => lines.flatMap((line) => exactRows(line, width)),
    choices: [
      { label: 'Allow', description: `${allow} and continue.`, value: reply('accept') },
      ...remembered('Allow for this session', 'session', 'this session'),
      ...remembered('Always allow', 'always', isTool ? 'future tool calls' : 'future requests'),
      ...(isTool
        ? []
        : [{ label: 'Deny', description: 'Decline this request and continue.', value: reply('decline') }]),
      { label: 'Cancel', description: `Cancel this ${isTool ? 'tool call' : 'request'}`, value: reply('cancel') },
    ],
    refusal: reply('cancel'),
  });
}

/** The address is shown and never opened: it comes from the server, and the browser may be on another machine. */
function linkDialog({ serverName, message, url }: Request): Dialog<Decision> | undefined {
  if (!url) return undefined;
  return approvalDialog({
    title: `${serverName} needs your approval.`,
    details: [['Open this link in your browser, then return here', message, { italic: true }]],
    subject: ({ width }) => textLines(revealHidden(url), CYAN).flatMap((line) => exactRows(line, width)),
    choices: [
      { label: 'I finished', keys: approvalKeys('approve'), value: reply('accept') },
      { label: 'No, but continue without it', keys: approvalKeys('deny'), value: reply('decline') },
      { label: 'Cancel this request', keys: approvalKeys('cancel'), value: reply('cancel') },
    ],
    refusal: reply('cancel'),
  });
}

function reply(action: 'accept' | 'decline' | 'cancel', content: unknown = null, persist?: string): Decision {
  return { response: { action, content, _meta: persist ? { persist } : null } };
}
