import { approvalDialog, approvalKeys } from '../dialogs/approval.js';
import { anything, maybeText, reader } from '../protocol/fields.js';
import type { Run } from '../run/run.js';
import { BOLD, span } from '../text/line.js';
import { askerFact, permissionFact, reasonFact } from './facts.js';
import type { Reply, RequestPrompt } from './request-prompt.js';

const readRequest = reader({ environmentId: maybeText, reason: maybeText, permissions: anything });
const readProfile = reader({ network: anything, fileSystem: anything });

const GRANTED = 'You granted additional permissions';

/** Consent to wider access than the sandbox gives. Only the kinds of access that were shown are granted. */
export function permissionsPrompt(params: unknown, run: Run): RequestPrompt | undefined {
  const request = readRequest(params);
  const rule = permissionFact(request.permissions);
  if (!rule[1]) return undefined;
  const { network, fileSystem } = readProfile(request.permissions);
  const permissions = { network: network ?? undefined, fileSystem: fileSystem ?? undefined };
  const refusal = reply({ permissions: {}, scope: 'turn' }, 'You did not grant additional permissions');
  const dialog = approvalDialog({
    title: 'Would you like to grant these permissions?',
    facts: [askerFact(params, run), ['Environment', request.environmentId, BOLD], reasonFact(request.reason), rule],
    choices: [
      {
        label: 'Yes, grant these permissions for this turn',
        keys: approvalKeys('approve'),
        value: reply({ permissions, scope: 'turn' }, GRANTED),
      },
      {
        label: 'Yes, grant for this turn with strict auto review',
        keys: () => ['r'],
        value: reply({ permissions, scope: 'turn', strictAutoReview: true }, `${GRANTED} with strict auto review`),
      },
      {
        label: 'Yes, grant these permissions for this session',
        keys: approvalKeys('approve_for_session'),
        value: reply({ permissions, scope: 'session' }, `${GRANTED} for this session`),
      },
      { label: 'No, continue without permissions', keys: approvalKeys('deny'), value: refusal },
    ],
    refusal,
  });
  return { title: `Permissions requested: ${rule[1]}`, dialog };
}

function reply(response: unknown, record: string): Reply {
  return { response, cell: { kind: 'report', lines: [[span(record)]] } };
}
