import { anything, isObject, maybeText, reader } from '../fields.js';

const readNames = reader({ approvals_reviewer: maybeText, active_permission_profile: anything, id: maybeText });

/** What a thread was allowed to do, as the rollout spells it (snake case). */
export interface RecordedPermissions {
  /** A word such as `on-request`, or a table of rules. */
  readonly approvalPolicy: unknown;
  readonly approvalsReviewer?: string;
  /** The name of the permission profile, in releases that record it. */
  readonly profileId?: string;
  /** `{type: 'workspace-write', network_access, writable_roots}` and the like. Settings records have none. */
  readonly sandboxPolicy?: Readonly<Record<string, unknown>>;
  /** `{type: 'disabled'}`, or `{type: 'managed', file_system, network}`. Early releases have none. */
  readonly permissionProfile?: Readonly<Record<string, unknown>>;
}

/** The permissions that a rollout's record states, if it does. The last such record is the one in force. */
export function permissionsOf(record: unknown): RecordedPermissions | undefined {
  if (!isObject(record) || !isObject(record.payload)) return undefined;
  const settings = record.type === 'turn_context' ? record.payload : record.payload.thread_settings;
  if (!isObject(settings) || settings.approval_policy === undefined) return undefined;
  const { approval_policy: approvalPolicy, sandbox_policy: sandbox, permission_profile: profile } = settings;
  const { approvals_reviewer: approvalsReviewer, active_permission_profile: active } = readNames(settings);
  return {
    approvalPolicy,
    approvalsReviewer,
    profileId: readNames(active).id,
    // Early releases say `mode` for `type`.
    sandboxPolicy: isObject(sandbox) ? { type: sandbox.mode, ...sandbox } : undefined,
    permissionProfile: isObject(profile) ? profile : undefined,
  };
}
