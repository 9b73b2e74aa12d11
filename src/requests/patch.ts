import * as z from 'zod/mini';
import { approvalDialog, approvalKeys } from '../dialogs/approval.js';
import { fileDiffRows, fileNameRows } from '../dialogs/file-rows.js';
import { CYAN } from '../text/line.js';
import { plural } from '../view/format.js';
import { joinBlocks } from '../view/rows.js';
import { decisionRecord } from './decisions.js';
import { agentDetail } from './details.js';
import { refusalPrompt, STOP_LABEL, UNKNOWN_FORM } from './refusal.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

const Request = z.object({
  itemId: z.string(),
  reason: z.nullish(z.string()),
  grantRoot: z.nullish(z.string().check(z.minLength(1))),
});

/** Consent to a patch. The request does not hold the changes: the item that started just before it does. */
export function patchPrompt(params: unknown, { run, agent }: Asker): RequestPrompt {
  const request = Request.safeParse(params).data;
  const patch = run.active.find((cell) => cell.id === request?.itemId);
  const changes = patch?.kind === 'patch' ? patch.changes : [];
  const files = changes.length > 1 ? plural(changes.length, 'file') : (changes[0]?.path ?? 'files');
  // The main thread's patch is in history anyway. An agent's is not.
  const decide = (decision: string, verb: string, scope?: string): Decision => ({
    response: { decision },
    cell: agent ? decisionRecord({ verb, link: `${agent} to edit`, target: files, scope }) : undefined,
  });
  const settles = request && ({ kind: 'patch', id: request.itemId, status: 'declined', changes } as const);
  const cancel = { ...decide('cancel', 'did not approve'), settles };
  if (!request || changes.length === 0 || changes.some(({ path, diff }) => !path || diff === undefined)) {
    const problem = request ? 'What would change is not known.' : UNKNOWN_FORM;
    const decline = decide('decline', 'did not approve');
    return refusalPrompt({ wish: `edit ${files}`, problem, params, agent, decline, cancel });
  }
  const dialog = approvalDialog({
    title: 'Would you like to make the following edits?',
    // Every file is named before the first diff, which may be long.
    subject: (context) =>
      joinBlocks([changes.length > 1 ? fileNameRows(changes, context) : [], fileDiffRows(changes, context)]),
    details: [['Also allows writes for this session under', request.grantRoot, CYAN], agentDetail(agent)],
    reason: request.reason,
    choices: [
      {
        label: 'Yes, proceed',
        keys: approvalKeys('approve'),
        lasting: Boolean(request.grantRoot),
        value: decide('accept', 'approved'),
      },
      {
        label: "Yes, and don't ask again for these files",
        keys: approvalKeys('approve_for_session'),
        lasting: true,
        value: decide('acceptForSession', 'approved', ' every time this session'),
      },
      { label: STOP_LABEL, keys: approvalKeys('decline'), value: cancel },
    ],
    refusal: cancel,
  });
  return { title: `${agent ?? 'Codex'} wants to edit ${files}`, dialog };
}
