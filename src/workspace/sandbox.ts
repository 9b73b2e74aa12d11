import { stringIn, stringsIn, tableIn } from '../codex/config.js';
import type { ConfigValues, SandboxMode, SandboxPolicy } from '../codex/params.js';

type WorkspaceWrite = Extract<SandboxPolicy, { type: 'workspaceWrite' }>;

/** Codex's names for its sandboxes in replies, in flags and as profiles, from the narrowest to the widest. */
const SANDBOXES = [
  { type: 'readOnly', mode: 'read-only', profile: ':read-only', name: 'Read Only' },
  { type: 'workspaceWrite', mode: 'workspace-write', profile: ':workspace', name: 'Workspace' },
  { type: 'dangerFullAccess', mode: 'danger-full-access', profile: ':danger-full-access', name: 'Full Access' },
] as const;

export const READ_ONLY: SandboxPolicy = { type: 'readOnly', networkAccess: false };

const PLAIN_WORKSPACE: WorkspaceWrite = {
  type: 'workspaceWrite',
  writableRoots: [],
  networkAccess: false,
  excludeTmpdirEnvVar: false,
  excludeSlashTmp: false,
};

export function modeOf(policy: SandboxPolicy | undefined): SandboxMode {
  return SANDBOXES[rankOf(policy)]?.mode ?? 'read-only';
}

export function profileOf(mode: SandboxMode): string {
  return SANDBOXES.find((each) => each.mode === mode)?.profile ?? ':read-only';
}

/** Whether `policy` allows anything that `limit` does not. */
export function isWider(policy: SandboxPolicy, limit: SandboxPolicy): boolean {
  if (limit.type === 'dangerFullAccess') return false;
  if (rankOf(policy) > rankOf(limit) || (hasNetwork(policy) && !hasNetwork(limit))) return true;
  if (policy.type !== 'workspaceWrite' || limit.type !== 'workspaceWrite') return false;
  return (
    policy.writableRoots.some((root) => !limit.writableRoots.includes(root)) ||
    (limit.excludeTmpdirEnvVar && !policy.excludeTmpdirEnvVar) ||
    (limit.excludeSlashTmp && !policy.excludeSlashTmp)
  );
}

function hasNetwork(policy: SandboxPolicy): boolean {
  return policy.type === 'dangerFullAccess' || policy.networkAccess === true || policy.networkAccess === 'enabled';
}

/** The sandbox that a new thread in a trusted folder gets. A profile of the user's own is taken for the narrowest. */
export function configuredSandbox(config: ConfigValues): SandboxPolicy {
  const name = stringIn(config, 'default_permissions') ?? stringIn(config, 'sandbox_mode') ?? 'workspace-write';
  const type = SANDBOXES.find(({ mode, profile }) => name === mode || name === profile)?.type;
  if (type === 'workspaceWrite') return withWorkspaceSettings(tableIn(config, 'sandbox_workspace_write'));
  return type === 'dangerFullAccess' ? { type } : READ_ONLY;
}

/** Codex's `:workspace` profile may write to temporary folders. This is the same less those that `config` excludes, if any. */
export function narrowedWorkspace(config: ConfigValues): SandboxPolicy | undefined {
  const { excludeSlashTmp, excludeTmpdirEnvVar } = withWorkspaceSettings(tableIn(config, 'sandbox_workspace_write'));
  return excludeSlashTmp || excludeTmpdirEnvVar
    ? { ...PLAIN_WORKSPACE, excludeSlashTmp, excludeTmpdirEnvVar }
    : undefined;
}

/** Lays a `[sandbox_workspace_write]` table over a policy. */
export function withWorkspaceSettings(table: ConfigValues, policy = PLAIN_WORKSPACE): WorkspaceWrite {
  const flag = (key: string, otherwise: boolean): boolean => (typeof table[key] === 'boolean' ? table[key] : otherwise);
  return {
    type: 'workspaceWrite',
    writableRoots: stringsIn(table, 'writable_roots') ?? policy.writableRoots,
    networkAccess: flag('network_access', policy.networkAccess),
    excludeTmpdirEnvVar: flag('exclude_tmpdir_env_var', policy.excludeTmpdirEnvVar),
    excludeSlashTmp: flag('exclude_slash_tmp', policy.excludeSlashTmp),
  };
}

export function withFolders(policy: SandboxPolicy, folders: readonly string[]): SandboxPolicy {
  return policy.type === 'workspaceWrite'
    ? { ...policy, writableRoots: [...policy.writableRoots, ...folders] }
    : policy;
}

/** `Workspace with network access`. */
export function describeSandbox(policy: SandboxPolicy): string {
  const name = SANDBOXES[rankOf(policy)]?.name ?? policy.type;
  const roots = policy.type === 'workspaceWrite' ? policy.writableRoots : [];
  const extras = [...(hasNetwork(policy) && policy.type !== 'dangerFullAccess' ? ['network access'] : []), ...roots];
  return extras.length > 0 ? `${name} with ${extras.join(', ')}` : name;
}

/** The table that gives this policy. */
export function workspaceSettings(policy: WorkspaceWrite): ConfigValues {
  return {
    writable_roots: policy.writableRoots,
    network_access: policy.networkAccess,
    exclude_tmpdir_env_var: policy.excludeTmpdirEnvVar,
    exclude_slash_tmp: policy.excludeSlashTmp,
  };
}

function rankOf(policy: SandboxPolicy | undefined): number {
  return SANDBOXES.findIndex(({ type }) => type === policy?.type);
}
