// What we send to `codex app-server`, in its own spelling. A test holds these against Codex's generated types.

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/** Settings as config.toml names them. A key may be dotted. */
export type ConfigValues = { [key: string]: Json | undefined };

export type SandboxMode = 'read-only' | 'workspace-write' | 'danger-full-access';

export type SandboxPolicy =
  | { type: 'dangerFullAccess' }
  | { type: 'readOnly'; networkAccess: boolean }
  | { type: 'externalSandbox'; networkAccess: 'restricted' | 'enabled' }
  | {
      type: 'workspaceWrite';
      writableRoots: string[];
      networkAccess: boolean;
      excludeTmpdirEnvVar: boolean;
      excludeSlashTmp: boolean;
    };

type ApprovalKind = 'sandbox_approval' | 'rules' | 'skill_approval' | 'request_permissions' | 'mcp_elicitations';
export type ApprovalPolicy = 'untrusted' | 'on-request' | 'never' | { granular: Record<ApprovalKind, boolean> };

export type ApprovalsReviewer = 'user' | 'auto_review' | 'guardian_subagent';

/** Codex keeps the model and its effort inside the mode. */
export interface CollaborationMode {
  mode: 'plan' | 'default';
  settings: { model: string; reasoning_effort: string | null; developer_instructions: null };
}

export type UserInput =
  | { type: 'text'; text: string; text_elements: never[] }
  | { type: 'image'; url: string }
  | { type: 'localImage'; path: string }
  | { type: 'skill'; name: string; path: string };

export type ReviewTarget =
  | { type: 'uncommittedChanges' }
  | { type: 'baseBranch'; branch: string }
  | { type: 'commit'; sha: string; title: string }
  | { type: 'custom'; instructions: string };

/** What starting, resuming and forking a thread all take. */
export interface OpenParams {
  cwd?: string;
  model?: string;
  serviceTier?: string;
  sandbox?: SandboxMode;
  /** A permission profile, in place of `sandbox`. */
  permissions?: string;
  approvalPolicy?: ApprovalPolicy;
  approvalsReviewer?: ApprovalsReviewer;
  runtimeWorkspaceRoots?: string[];
  config?: ConfigValues;
}

export interface SettingsChange {
  cwd?: string;
  model?: string;
  effort?: string;
  /** `null` is the ordinary tier. */
  serviceTier?: string | null;
  sandboxPolicy?: SandboxPolicy;
  permissions?: string;
  approvalPolicy?: ApprovalPolicy;
  approvalsReviewer?: ApprovalsReviewer;
  collaborationMode?: CollaborationMode;
}

export interface Paging {
  cursor?: string;
  limit?: number;
}

interface OfThread {
  threadId: string;
}

type ItemsView = 'summary' | 'full';
type Nothing = Record<string, never>;

export interface RequestParams {
  initialize: {
    clientInfo: { name: string; title: string; version: string };
    capabilities: { experimentalApi: boolean; requestAttestation: boolean; optOutNotificationMethods: string[] };
  };
  'account/read': Nothing;
  'account/login/start': { type: 'chatgpt' } | { type: 'chatgptDeviceCode' } | { type: 'apiKey'; apiKey: string };
  'account/login/cancel': { loginId: string };
  'account/logout': Nothing;
  'account/rateLimits/read': Nothing;
  'account/usage/read': Nothing;
  'configRequirements/read': Nothing;
  'config/mcpServer/reload': Nothing;
  'config/read': { cwd?: string; includeLayers: boolean };
  'config/batchWrite': { edits: { keyPath: string; value: Json; mergeStrategy: 'upsert' }[]; reloadUserConfig: true };
  'experimentalFeature/list': Paging;
  'fs/getMetadata': { path: string };
  'fuzzyFileSearch/sessionStart': { sessionId: string; roots: string[] };
  'fuzzyFileSearch/sessionUpdate': { sessionId: string; query: string };
  'fuzzyFileSearch/sessionStop': { sessionId: string };
  'hooks/list': { cwds: string[] };
  'mcpServerStatus/list': Paging & OfThread & { detail: 'full' | 'toolsAndAuthOnly' };
  'mcpServer/oauth/login': OfThread & { name: string };
  'permissionProfile/list': Paging & { cwd: string };
  'model/list': Paging & { includeHidden: boolean };
  'skills/list': { cwds: string[] };
  'skills/config/write': { path: string; enabled: boolean };

  'thread/start': OpenParams & {
    ephemeral?: boolean;
    experimentalRawEvents?: boolean;
    threadSource?: string;
    environments?: never[];
  };
  'thread/resume': OpenParams &
    OfThread & { excludeTurns: true; initialTurnsPage?: { limit: number; itemsView: ItemsView } };
  'thread/fork': OpenParams &
    OfThread & {
      excludeTurns: true;
      beforeTurnId?: string;
      ephemeral?: boolean;
      deferGoalContinuation?: boolean;
      threadSource?: string;
    };
  'thread/unsubscribe': OfThread;
  'thread/archive': OfThread;
  'thread/delete': OfThread;
  'thread/read': OfThread;
  'thread/list': Paging & {
    sortKey?: 'updated_at';
    sourceKinds?: ('cli' | 'vscode' | 'exec' | 'appServer' | 'subAgentThreadSpawn')[];
    /** Empty for every provider's threads. Left out, it means the configured provider's alone. */
    modelProviders: string[];
    cwd?: string;
    searchTerm?: string;
    ancestorThreadId?: string;
    useStateDbOnly?: boolean;
  };
  'thread/loaded/list': Paging;
  'thread/turns/list': Paging & OfThread & { itemsView: ItemsView };
  'thread/settings/update': OfThread & SettingsChange;
  'thread/name/set': OfThread & { name: string };
  'thread/goal/get': OfThread;
  'thread/goal/set': OfThread & { origin: 'user'; objective?: string; status: 'active' | 'paused' };
  'thread/goal/clear': OfThread & { origin: 'user' };
  'thread/revert': OfThread & { beforeTurnId: string };
  /** Only in releases that have no `thread/revert`. */
  'thread/rollback': OfThread & { numTurns: number };
  'thread/inject_items': OfThread & { items: Json[] };
  'thread/approveGuardianDeniedAction': OfThread & { event: Json };
  'thread/backgroundTerminals/list': Paging & OfThread;
  'thread/backgroundTerminals/terminate': OfThread & { processId: string };
  'thread/backgroundTerminals/clean': OfThread;

  'turn/start': OfThread & {
    input: UserInput[];
    clientUserMessageId?: string;
    summary?: 'auto';
    turnTrigger?: 'user';
    outputSchema?: Json;
  };
  'turn/settings/update': OfThread & { turnId: string } & Pick<
      SettingsChange,
      'model' | 'effort' | 'approvalsReviewer'
    >;
  'turn/steer': OfThread & { input: UserInput[]; clientUserMessageId: string; expectedTurnId: string };
  'turn/interrupt': OfThread & { turnId: string };
  'review/start': OfThread & { target: ReviewTarget };
  'thread/compact/start': OfThread;
  'thread/shellCommand': OfThread & { command: string };
}

export type Method = keyof RequestParams;
