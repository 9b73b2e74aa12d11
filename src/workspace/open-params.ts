import { stringIn } from '../codex/config.js';
import { environmentConfig } from '../codex/environment.js';
import type { ApprovalPolicy, OpenParams } from '../codex/params.js';
import type { Setup } from '../codex/setup.js';
import type { CodexFlags } from '../flags.js';
import type { Workspace } from './workspace.js';

/** Only raw events tell of a script that failed. */
export const NEW_THREAD = { experimentalRawEvents: true, threadSource: 'user' } as const;

/** Codex's flags as parameters of a thread. Before `app-server` on its command line they would be ignored. */
export function flagParams(
  { flags, connection }: Pick<Workspace, 'flags' | 'connection'>,
  cwd: string | undefined,
): OpenParams {
  const { setup } = connection;
  const summary = reasoningSummary(setup);
  return {
    cwd,
    model: flags.model,
    ...permissionParams(flags),
    runtimeWorkspaceRoots: flags.addDirs.length > 0 ? [...(cwd ? [cwd] : []), ...flags.addDirs] : undefined,
    config: {
      ...setup.profile,
      ...(summary && { model_reasoning_summary: summary }),
      ...(flags.effort && { model_reasoning_effort: flags.effort }),
      ...(flags.search && { web_search: 'live' }),
      ...(flags.bypassHookTrust && { bypass_hook_trust: true }),
      // A private server has our environment already, and a remote one must never get it.
      ...(connection.server.kind === 'daemon' && environmentConfig(setup.config, process.env)),
    },
  };
}

export function permissionParams(
  flags: CodexFlags,
): Pick<OpenParams, 'sandbox' | 'approvalPolicy' | 'approvalsReviewer'> {
  if (flags.bypassApprovalsAndSandbox) return { sandbox: 'danger-full-access', approvalPolicy: 'never' };
  if (flags.approveForMe)
    return { sandbox: 'workspace-write', approvalPolicy: 'on-request', approvalsReviewer: 'auto_review' };
  // Older releases know one more policy.
  return { sandbox: flags.sandbox, approvalPolicy: flags.approval as ApprovalPolicy | undefined };
}

/** Models give no summary unless asked. With a ChatGPT login or an API key, Codex's TUI asks, and the server does not. */
export function reasoningSummary({ account, config }: Setup): 'auto' | undefined {
  const isOpenAi = account?.type === 'chatgpt' || account?.type === 'apiKey';
  return isOpenAi && stringIn(config, 'model_reasoning_summary') === undefined ? 'auto' : undefined;
}
