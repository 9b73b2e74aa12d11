// What a saved thread is opened with. Only the command line changes what it had, and no flag is ignored.
import { stringIn, tableIn } from '../codex/config.js';
import type { ApprovalPolicy, ApprovalsReviewer, ConfigValues, SandboxMode, SandboxPolicy } from '../codex/params.js';
import type { ThreadInfo } from '../codex/schemas.js';
import { UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import type { ThreadSettings } from '../thread/settings.js';
import { permissionParams } from './open-params.js';
import { recordedPermissions } from './recorded-permissions.js';
import { withFolders, withWorkspaceSettings } from './sandbox.js';
import type { Workspace } from './workspace.js';

/** Settings to open a thread with. `sandbox` and `permissions` name one whose details are left to the configuration. */
export interface WantedSettings extends ThreadSettings {
  readonly sandbox?: SandboxMode;
  readonly permissions?: string;
}

/** A remote server's rollouts cannot be read, so there the server decides what a thread had. */
export async function savedSettings({ isRemote }: Workspace, { path, cwd }: ThreadInfo): Promise<ThreadSettings> {
  return { cwd, planMode: false, ...(path === undefined || isRemote ? {} : await recordedPermissions(path, cwd)) };
}

/** `flagged` is what `-c` and `--profile` set. */
export function withFlags(recorded: ThreadSettings, flags: CodexFlags, flagged: ConfigValues): WantedSettings {
  const given = permissionParams(flags);
  const wanted = {
    ...recorded,
    cwd: flags.cwd ?? recorded.cwd,
    approvalPolicy:
      given.approvalPolicy ?? (flagged.approval_policy as ApprovalPolicy | undefined) ?? recorded.approvalPolicy,
    approvalsReviewer:
      given.approvalsReviewer ??
      (flagged.approvals_reviewer as ApprovalsReviewer | undefined) ??
      recorded.approvalsReviewer,
  };
  const permissions = given.sandbox ? undefined : stringIn(flagged, 'default_permissions');
  const sandbox = permissions
    ? undefined
    : (given.sandbox ?? (stringIn(flagged, 'sandbox_mode') as SandboxMode | undefined));
  if (sandbox ?? permissions)
    return { ...wanted, sandbox, permissions, sandboxPolicy: undefined, permissionProfile: undefined };
  return { ...wanted, sandboxPolicy: adjusted(recorded, flags.addDirs, flagged) };
}

/** The recorded sandbox, with the flags that change only a part of one. */
function adjusted(
  recorded: ThreadSettings,
  addDirs: readonly string[],
  flagged: ConfigValues,
): SandboxPolicy | undefined {
  const { sandboxPolicy: policy, permissionProfile: profile = ':' } = recorded;
  const hasOwnProfile = !profile.startsWith(':');
  const table = tableIn(flagged, 'sandbox_workspace_write');
  const [key] = Object.keys(table);
  if (flagged.permissions !== undefined && !hasOwnProfile) {
    throw new UserError(
      '`permissions.*` would not apply, as this thread uses no such profile. Add `-c default_permissions=NAME`.',
    );
  }
  if (key !== undefined && (hasOwnProfile || policy?.type === 'dangerFullAccess')) {
    const has = hasOwnProfile ? `the permission profile ${profile}` : 'full access';
    throw new UserError(
      `\`sandbox_workspace_write.${key}\` would not apply, as this thread has ${has}. Add \`-s workspace-write\`.`,
    );
  }
  if (policy?.type === 'readOnly') {
    if (addDirs.length > 0)
      throw new UserError('--add-dir cannot make a folder writable in a read-only thread. Add `-s workspace-write`.');
    return table.network_access === false ? { ...policy, networkAccess: false } : policy;
  }
  if (policy?.type !== 'workspaceWrite') return policy;
  return withFolders(withWorkspaceSettings(table, policy), addDirs);
}
