import { stat } from 'node:fs/promises';
import type { ApprovalPolicy, ApprovalsReviewer, ConfigValues, SandboxPolicy } from '../codex/params.js';
import { anything, list, maybeText, reader, table, text } from '../protocol/fields.js';
import { permissionsOf, type RecordedPermissions } from '../protocol/rollout/permissions.js';
import { parseRecord } from '../run-files/json-lines.js';
import { fileBytes, readLines } from '../run-files/read-lines.js';
import type { Permissions } from '../thread/settings.js';
import { READ_ONLY, withWorkspaceSettings } from './sandbox.js';

/** The last statement of permissions is nearly always this close to the end. */
const TAIL_BYTES = 2 ** 20;

const readProfile = reader({ type: text, network: text, file_system: anything });
const readFileSystem = reader({ entries: list });
const readEntry = reader({ access: text, path: anything });
const readPath = reader({ path: maybeText, value: table });

/** The permissions that a thread last had, in the server's spelling. Where the rollout is silent, the narrowest. */
export async function recordedPermissions(rollout: string, cwd: string): Promise<Permissions> {
  const start = Math.max(0, (await stat(rollout)).size - TAIL_BYTES);
  const recorded = (await lastRecorded(rollout, start)) ?? (start > 0 ? await lastRecorded(rollout, 0) : undefined);
  const {
    approvalPolicy: policy = 'on-request',
    approvalsReviewer = 'user',
    profileId,
    sandboxPolicy,
    permissionProfile,
  } = recorded ?? {};
  // Later releases no longer know this policy.
  const approvalPolicy = (policy === 'on-failure' ? 'on-request' : policy) as ApprovalPolicy;
  const sandbox = sandboxPolicy ? fromPolicy(sandboxPolicy as ConfigValues) : fromProfile(permissionProfile, cwd);
  return {
    approvalPolicy,
    approvalsReviewer: approvalsReviewer as ApprovalsReviewer,
    permissionProfile: profileId,
    sandboxPolicy: sandbox,
  };
}

async function lastRecorded(rollout: string, start: number): Promise<RecordedPermissions | undefined> {
  let last: RecordedPermissions | undefined;
  for await (const lines of readLines(fileBytes(rollout, { start }))) {
    for (const line of lines) {
      if (typeof line === 'string' && line.includes('"approval_policy"'))
        last = permissionsOf(parseRecord(line)) ?? last;
    }
  }
  return last;
}

function fromPolicy(policy: ConfigValues): SandboxPolicy {
  if (policy.type === 'danger-full-access') return { type: 'dangerFullAccess' };
  if (policy.type === 'workspace-write') return withWorkspaceSettings(policy);
  return policy.network_access === true ? { type: 'readOnly', networkAccess: true } : READ_ONLY;
}

function fromProfile(recorded: unknown, cwd: string): SandboxPolicy {
  const { type, network, file_system } = readProfile(recorded);
  if (type === 'disabled') return { type: 'dangerFullAccess' };
  const entries = readFileSystem(file_system).entries.map(readEntry);
  const writable = entries.filter(({ access }) => access === 'write').map(({ path }) => readPath(path));
  const roots = writable.flatMap(({ path }) => path ?? []);
  const lacks = (kind: string): boolean => !writable.some(({ value }) => value.kind === kind);
  return fromPolicy({
    type: roots.includes(cwd) ? 'workspace-write' : 'read-only',
    network_access: network === 'enabled',
    writable_roots: roots.filter((root) => root !== cwd),
    exclude_tmpdir_env_var: lacks('tmpdir'),
    exclude_slash_tmp: lacks('slash_tmp'),
  });
}
