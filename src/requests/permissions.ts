import { approvalDialog, approvalKeys } from '../dialogs/approval.js';
import { anything, maybeText, reader } from '../protocol/fields.js';
import { BOLD, span } from '../text/line.js';
import { agentDetail, permissionDetail, reasonDetail } from './details.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

const readRequest = reader({ environmentId: maybeText, reason: maybeText, permissions: anything });
const readProfile = reader({ network: anything, fileSystem: anything });

/** Consent to wider access than the sandbox gives. Only the kinds of access that were shown are granted. */
export function permissionsPrompt(params: unknown, { agent }: Asker): RequestPrompt | undefined {
  const request = readRequest(params);
  const rule = permissionDetail(request.permissions);
  if (!rule[1]) return undefined;
  const { network, fileSystem } = readProfile(request.permissions);
  const permissions = { network: network ?? undefined, fileSystem: fileSystem ?? undefined };
  const what = `${agent ? `${agent} ` : ''}additional permissions`;
  const granted = `You granted ${what}`;
  const refusal = reply({ permissions: {}, scope: 'turn' }, `You did not grant ${what}`);
  const dialog = approvalDialog({
    title: 'Would you like to grant these permissions?',
    details: [agentDetail(agent), ['Environment', request.environmentId, BOLD], reasonDetail(request.reason), rule],
    choices: [
      {
        label: 'Yes, grant these permissions for this turn',
        keys: approvalKeys('approve'),
        value: reply({ permissions, scope: 'turn' }, granted),
      },
      {
        label: 'Yes, grant for this turn with strict auto review',
        keys: () => ['r'],
        value: reply({ permissions, scope: 'turn', strictAutoReview: true }, `${granted} with strict auto review`),
      },
      {
        label: 'Yes, grant these permissions for this session',
        keys: approvalKeys('approve_for_session'),
        value: reply({ permissions, scope: 'session' }, `${granted} for this session`),
      },
      { label: 'No, continue without permissions', keys: approvalKeys('deny'), value: refusal },
    ],
    refusal,
  });
  return { title: `Permissions requested${agent ? ` by ${agent}` : ''}: ${rule[1]}`, dialog };
}

function reply(response: unknown, record: string): Decision {
  return { response, cell: { kind: 'report', lines: [[span(record)]] } };
}
