import type { NotificationParams } from '../codex/notifications.js';
import type { ApprovalPolicy, ApprovalsReviewer, CollaborationMode, SandboxPolicy } from '../codex/params.js';
import type { Opened } from '../codex/replies.js';

export interface Permissions {
  readonly approvalPolicy?: ApprovalPolicy;
  readonly approvalsReviewer?: ApprovalsReviewer;
  readonly sandboxPolicy?: SandboxPolicy;
  /** The permission profile that the sandbox comes from, if it comes from one. */
  readonly permissionProfile?: string;
}

/** A thread's settings as Codex last reported them. */
export interface ThreadSettings extends Permissions {
  readonly model?: string;
  readonly effort?: string;
  /** `default` for the ordinary tier. */
  readonly serviceTier?: string;
  readonly cwd: string;
  readonly planMode: boolean;
  /** Plan mode has an effort of its own. This is the one to go back to, which Codex does not keep. */
  readonly beforePlan?: { readonly effort?: string };
}

type Reported = NotificationParams<'thread/settings/updated'>['threadSettings'];

export function reportedSettings(reported: Reported): ThreadSettings {
  const { model, effort, serviceTier, cwd, approvalPolicy, approvalsReviewer, sandboxPolicy } = reported;
  return {
    model,
    effort,
    serviceTier: serviceTier ?? 'default',
    cwd,
    approvalPolicy,
    approvalsReviewer,
    sandboxPolicy,
    permissionProfile: reported.activePermissionProfile?.id,
    planMode: reported.collaborationMode?.mode === 'plan',
  };
}

export function openedSettings(opened: Opened): ThreadSettings {
  const { reasoningEffort: effort, sandbox: sandboxPolicy, collaborationMode: mode } = opened;
  return reportedSettings({ ...opened, effort, sandboxPolicy, collaborationMode: mode });
}

export function collaborationMode({ model = '', effort, planMode }: ThreadSettings): CollaborationMode {
  const settings = { model, reasoning_effort: effort ?? null, developer_instructions: null };
  return { mode: planMode ? 'plan' : 'default', settings };
}

/** The tier as users know it, if it is not the ordinary one. Codex's own name for `fast` is `priority`. */
export function tierName({ serviceTier }: ThreadSettings): string | undefined {
  if (serviceTier === 'default') return undefined;
  return serviceTier === 'priority' ? 'fast' : serviceTier;
}

export function modelName({ model, effort }: ThreadSettings): string {
  return `${model} ${effort ?? 'default'}`;
}
