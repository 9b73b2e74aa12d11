import type { SandboxMode, SettingsChange } from '../../codex/params.js';
import type { Requirements } from '../../codex/replies.js';
import type { DialogContext } from '../../dialogs/dialog.js';
import { paragraph } from '../../dialogs/panel.js';
import { selectDialog } from '../../dialogs/select.js';
import { BLANK, BOLD, type Line, RED, span } from '../../text/line.js';
import type { ThreadSettings } from '../../thread/settings.js';
import { narrowedWorkspace, profileOf, withFolders } from '../../workspace/sandbox.js';
import type { CommandContext } from './context.js';
import { markCurrent } from './current.js';
import { changeRunningTurn } from './running-turn.js';

const WORKSPACE = { sandbox: 'workspaceWrite', permissions: ':workspace', approvalPolicy: 'on-request' } as const;
const PRESETS = [
  {
    label: 'Ask for approval',
    description:
      'Codex can read and edit files in the current workspace, and run commands. ' +
      'Approval is required to access the internet or edit other files.',
    ...WORKSPACE,
    approvalsReviewer: 'user',
  },
  {
    label: 'Approve for me',
    description: 'Only ask for actions detected as potentially unsafe.',
    ...WORKSPACE,
    approvalsReviewer: 'auto_review',
  },
  {
    label: 'Full Access',
    description:
      'Codex can edit files outside this workspace and access the internet without asking for approval. ' +
      'Exercise caution when using.',
    sandbox: 'dangerFullAccess',
    permissions: ':danger-full-access',
    approvalPolicy: 'never',
    approvalsReviewer: 'user',
  },
  {
    label: 'Read Only',
    description: 'Codex can read files. Approval is required to edit them or access the internet.',
    sandbox: 'readOnly',
    permissions: ':read-only',
    approvalPolicy: 'on-request',
    approvalsReviewer: 'user',
  },
] as const;

type Preset = (typeof PRESETS)[number];

/** A preset, or a permission profile of the user's own, which leaves approvals as they are. */
type Mode = Pick<SettingsChange, 'permissions' | 'approvalPolicy' | 'approvalsReviewer'> & {
  readonly label: string;
  readonly description?: string;
};

export async function choosePermissions(context: CommandContext): Promise<void> {
  const { thread, overlays } = context;
  const { modes, isLimited } = await offeredModes(context);
  if (modes.length === 0)
    return thread.notify('info', 'Your administrator allows none of the modes that could be chosen here.');
  const { settings } = thread.state;
  const current = presetOf(settings) ?? modes.find(({ label }) => label === settings.permissionProfile);
  const choices = modes.map((value) => ({ label: value.label, description: value.description, value }));
  const mode = await overlays.ask(
    selectDialog({
      title: 'Update Model Permissions',
      subtitle: isLimited ? 'Modes that your administrator forbids are left out.' : undefined,
      ...markCurrent(choices, (value) => value === current),
    }),
  );
  if (!mode) return;
  const widens = mode.permissions === ':danger-full-access' && mode !== current;
  if (widens && !(await confirmFullAccess(context))) return choosePermissions(context);
  await applyMode(context, mode);
}

async function applyMode({ thread, workspace }: CommandContext, mode: Mode): Promise<void> {
  const { label, permissions, approvalPolicy, approvalsReviewer } = mode;
  const isNewReviewer =
    approvalsReviewer !== undefined && approvalsReviewer !== thread.state.settings.approvalsReviewer;
  const narrowed = permissions === WORKSPACE.permissions && narrowedWorkspace(workspace.setup.config);
  const sandbox = narrowed ? { sandboxPolicy: withFolders(narrowed, workspace.flags.addDirs) } : { permissions };
  await thread.request('thread/settings/update', { ...sandbox, approvalPolicy, approvalsReviewer });
  const isApplied = isNewReviewer && (await changeRunningTurn(thread, { approvalsReviewer }));
  if (!thread.state.run.turn) return thread.notify('info', `Permissions updated to ${label}`);
  const reviewer = approvalsReviewer === 'user' ? 'you' : 'automatic review';
  const hint = isApplied
    ? `This turn keeps its sandbox, but from its next step requests go to ${reviewer}.`
    : 'This turn keeps the permissions that it has.';
  thread.notify('info', `Permissions updated to ${label} from the next turn.`, hint);
}

async function offeredModes({
  thread,
  workspace: { client },
}: CommandContext): Promise<{ modes: Mode[]; isLimited: boolean }> {
  const [{ requirements }, profiles] = await Promise.all([
    client.request('configRequirements/read', {}),
    client.list('permissionProfile/list', { cwd: thread.state.settings.cwd }),
  ]);
  const own = profiles.filter(({ id }) => !id.startsWith(':'));
  const modes = [
    ...PRESETS.filter((preset) => isAllowed(preset, requirements)),
    ...own.map(({ id, description = 'A permission profile from your configuration.' }) => ({
      label: id,
      description,
      permissions: id,
    })),
  ].filter(({ permissions }) => profiles.find(({ id }) => id === permissions)?.allowed !== false);
  return { modes, isLimited: modes.length < PRESETS.length + own.length };
}

function isAllowed(preset: Preset, requirements: Requirements | undefined): boolean {
  return [
    requirements?.allowedSandboxModes?.some((mode) => profileOf(mode as SandboxMode) === preset.permissions),
    requirements?.allowedApprovalPolicies?.includes(preset.approvalPolicy),
    requirements?.allowedApprovalsReviewers?.some(
      (each) => (each === 'user') === (preset.approvalsReviewer === 'user'),
    ),
  ].every((allows) => allows !== false);
}

/** The preset that a thread's settings amount to, if any. */
export function presetOf({
  sandboxPolicy,
  approvalPolicy,
  approvalsReviewer = 'user',
  permissionProfile = ':',
}: ThreadSettings): Preset | undefined {
  if (!permissionProfile.startsWith(':')) return undefined;
  return PRESETS.find(
    (preset) =>
      preset.sandbox === sandboxPolicy?.type &&
      preset.approvalPolicy === approvalPolicy &&
      (preset.approvalsReviewer === 'user') === (approvalsReviewer === 'user'),
  );
}

function confirmFullAccess({ overlays }: CommandContext): Promise<boolean | undefined> {
  const choices = [
    { label: 'Yes, continue anyway', description: 'Apply full access for this session', value: true, lasting: true },
    { label: 'Cancel', description: 'Go back without enabling full access', value: false },
  ];
  return overlays.ask(selectDialog({ title: warningRows, choices }));
}

function warningRows({ width }: DialogContext): Line[] {
  const effect =
    'When Codex runs with full access, it can edit any file on your computer and run commands with network, without your approval. ';
  const risk =
    'Exercise caution when enabling full access. This significantly increases the risk of data loss, leaks, or unexpected behavior.';
  return [[span('Enable full access?', BOLD)], [span(effect), span(risk, RED)], BLANK].flatMap((line) =>
    paragraph(line, width),
  );
}
