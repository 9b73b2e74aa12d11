import * as z from 'zod/mini';
import { approvalDialog, approvalKeys } from '../dialogs/approval.js';
import { mapResult } from '../dialogs/chain.js';
import type { Dialog } from '../dialogs/dialog.js';
import { exactRows, quotedRows, revealName } from '../dialogs/foreign-text.js';
import { formDialog } from '../dialogs/form.js';
import type { Choice } from '../dialogs/select.js';
import { BOLD, CYAN, PLAIN, span } from '../text/line.js';
import { decisionRecord } from './decisions.js';
import { agentDetail } from './details.js';
import { formContent, schemaFields } from './elicitation-form.js';
import { refusalPrompt, UNKNOWN_FORM } from './refusal.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

const name = z.string().check(z.minLength(1));
const table = z.record(z.string(), z.unknown());
const LinkRequest = z.object({ mode: z.literal('url'), serverName: name, message: z.string(), url: name });
// Not `openai/userVerification`, whose answer is a proof for its challenge, which codex-ink does not make.
const FormRequest = z.object({
  mode: z.enum(['form', 'openai/form', 'openaiForm']),
  serverName: name,
  message: z.string(),
  requestedSchema: z.object({ properties: table, required: z.nullish(z.array(z.string())) }),
  _meta: z.nullish(
    z.object({
      codex_approval_kind: z.nullish(z.string()),
      persist: z.optional(z.unknown()),
      tool_params: z.nullish(table),
    }),
  ),
});

type FormRequest = z.output<typeof FormRequest>;

/** An MCP server's request: to run one of its tools, to fill in a form, or to visit a page. */
export function elicitationPrompt(params: unknown, { agent }: Asker): RequestPrompt {
  const request = z.union([LinkRequest, FormRequest]).safeParse(params).data;
  const dialog = request && (request.mode === 'url' ? linkDialog(request, agent) : schemaDialog(request, agent));
  if (!dialog) {
    const decline = decision('decline');
    return refusalPrompt({ wish: "pass on an MCP server's request", problem: UNKNOWN_FORM, params, agent, decline });
  }
  return { title: `Approval requested by ${askerName(request, agent)}`, dialog };
}

function askerName({ serverName }: { readonly serverName: string }, agent: string | undefined): string {
  return agent ? `${serverName} for ${agent}` : serverName;
}

function schemaDialog(request: FormRequest, agent: string | undefined): Dialog<Decision> | undefined {
  const { properties, required } = request.requestedSchema;
  const fields = schemaFields(properties, required ?? [], request.message);
  if (!fields) return undefined;
  if (fields.length === 0) return request.message.trim() ? consentDialog(request, agent) : undefined;
  const form = formDialog({ noun: 'Field', from: askerName(request, agent), fields });
  return mapResult(form, (answers) =>
    answers ? decision('accept', formContent(fields, answers)) : decision('cancel'),
  );
}

function consentDialog({ serverName, message, _meta }: FormRequest, agent: string | undefined): Dialog<Decision> {
  const isTool = _meta?.codex_approval_kind === 'mcp_tool_call';
  const allow = isTool ? 'Run the tool' : 'Allow this request';
  // An agent's call is not in the history that the user sees, so the decision is recorded there.
  const recorded = (answer: Decision, verb: string, scope?: string): Decision =>
    agent ? { ...answer, cell: decisionRecord({ verb, link: `${agent} to use`, target: serverName, scope }) } : answer;
  const remembered = (label: string, scope: string, until: string): Choice<Decision>[] => {
    const description = `${allow} and remember this choice for ${until}.`;
    const value = recorded(decision('accept', null, scope), 'approved', ` for ${until}`);
    return [_meta?.persist].flat().includes(scope) ? [{ label, description, lasting: true, value }] : [];
  };
  const parameters = Object.entries(_meta?.tool_params ?? {}).map(
    ([key, value]) =>
      `${revealName(key)}: ${typeof value === 'string' && !value.includes('\n') ? value : JSON.stringify(value)}`,
  );
  const cancel = recorded(decision('cancel'), 'did not approve');
  const deny = recorded(decision('decline'), 'did not approve');
  return approvalDialog({
    title: 'An MCP server needs your approval.',
    subject: ({ width }) => quotedRows([message, ...parameters], PLAIN, width),
    details: [['Server', serverName, BOLD], agentDetail(agent)],
    choices: [
      { label: 'Allow', description: `${allow} and continue.`, value: recorded(decision('accept'), 'approved') },
      ...remembered('Allow for this session', 'session', 'this session'),
      ...remembered('Always allow', 'always', isTool ? 'future tool calls' : 'future requests'),
      ...(isTool ? [] : [{ label: 'Deny', description: 'Decline this request and continue.', value: deny }]),
      { label: 'Cancel', description: `Cancel this ${isTool ? 'tool call' : 'request'}`, value: cancel },
    ],
    refusal: cancel,
  });
}

/** The address is shown and never opened: it comes from the server, and the browser may be on another machine. */
function linkDialog(
  { serverName, message, url }: z.output<typeof LinkRequest>,
  agent: string | undefined,
): Dialog<Decision> {
  return approvalDialog({
    title: 'Open this link in your browser, then return here.',
    subject: ({ width }) => exactRows([span('Link: '), span(revealName(url), CYAN)], width),
    details: [['Server', serverName, BOLD], agentDetail(agent)],
    reason: message,
    choices: [
      { label: 'I finished', keys: approvalKeys('approve'), value: decision('accept') },
      { label: 'No, but continue without it', keys: approvalKeys('deny'), value: decision('decline') },
      { label: 'Cancel this request', keys: approvalKeys('cancel'), value: decision('cancel') },
    ],
    refusal: decision('cancel'),
  });
}

function decision(action: 'accept' | 'decline' | 'cancel', content: unknown = null, persist?: string): Decision {
  return { response: { action, content, _meta: persist ? { persist } : null } };
}
