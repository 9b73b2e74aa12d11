import * as z from 'zod/mini';
import { approvalDialog, approvalKeys } from '../dialogs/approval.js';
import { exactRows, revealName } from '../dialogs/foreign-text.js';
import { CYAN, span, YELLOW } from '../text/line.js';
import { agentDetail, directoryDetail, environmentDetail } from './details.js';
import { showPermissions } from './permission-profile.js';
import { refusalPrompt, UNKNOWN_FORM } from './refusal.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

const text = z.nullish(z.string());
const Request = z.object({ environmentId: text, cwd: text, reason: text, permissions: z.unknown() });

/** Consent to wider access than the sandbox gives. Only the kinds of access that were shown are granted. */
export function permissionsPrompt(params: unknown, { run, agent }: Asker): RequestPrompt {
  const request = Request.safeParse(params).data;
  const { granted: permissions, text: rule, unshown } = showPermissions(request?.permissions);
  const what = `${agent ? `${agent} ` : ''}additional permissions`;
  const granted = `You granted ${what}`;
  const decline = decision({ permissions: {}, scope: 'turn' }, `You did not grant ${what}`);
  if (!request || !rule) {
    return refusalPrompt({ wish: 'have more permissions', problem: UNKNOWN_FORM, params, agent, decline });
  }
  const dialog = approvalDialog({
    title: 'Would you like to grant these permissions?',
    subject: ({ width }) => exactRows([span('Permission rule: '), span(revealName(rule), CYAN)], width),
    details: [
      agentDetail(agent),
      environmentDetail(request.environmentId),
      directoryDetail(request.cwd, run),
      ['Cannot be shown, and will not be granted', unshown.join(', '), YELLOW],
    ],
    reason: request.reason,
    choices: [
      {
        label: 'Yes, grant these permissions for this turn',
        keys: approvalKeys('approve'),
        value: decision({ permissions, scope: 'turn' }, granted),
      },
      {
        label: 'Yes, grant for this turn with strict auto review',
        keys: () => ['r'],
        value: decision({ permissions, scope: 'turn', strictAutoReview: true }, `${granted} with strict auto review`),
      },
      {
        label: 'Yes, grant these permissions for this session',
        keys: approvalKeys('approve_for_session'),
        lasting: true,
        value: decision({ permissions, scope: 'session' }, `${granted} for this session`),
      },
      { label: 'No, continue without permissions', keys: approvalKeys('deny'), value: decline },
    ],
    refusal: decline,
  });
  return { title: `Permissions requested${agent ? ` by ${agent}` : ''}: ${rule}`, dialog };
}

function decision(response: unknown, record: string): Decision {
  return { response, cell: { kind: 'report', lines: [[span(record)]] } };
}
