import type { DialogContext } from '../../dialogs/dialog.js';
import { paragraph } from '../../dialogs/panel.js';
import { selectDialog } from '../../dialogs/select.js';
import { BLANK, BOLD, type Line, RED, span } from '../../text/line.js';
import type { ThreadSettings } from '../../thread/settings.js';
import type { CommandContext } from './context.js';
import { markCurrent } from './current.js';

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

export async function choosePermissions(context: CommandContext): Promise<void> {
  const { thread, overlays } = context;
  const current = presetOf(thread.state.settings);
  const choices = PRESETS.map((value) => ({ label: value.label, description: value.description, value }));
  const list = markCurrent(choices, (value) => value === current);
  const preset = await overlays.ask(selectDialog({ title: 'Update Model Permissions', ...list }));
  if (!preset) return;
  const widens = preset.sandbox === 'dangerFullAccess' && preset !== current;
  if (widens && !(await confirmFullAccess(context))) return choosePermissions(context);
  const { permissions, approvalPolicy, approvalsReviewer } = preset;
  await thread.request('thread/settings/update', { permissions, approvalPolicy, approvalsReviewer });
  thread.notify('info', `Permissions updated to ${preset.label}`);
}

/** The preset that a thread's settings amount to, if any. */
export function presetOf({
  sandboxPolicy,
  approvalPolicy,
  approvalsReviewer = 'user',
}: ThreadSettings): Preset | undefined {
  return PRESETS.find(
    (preset) =>
      preset.sandbox === sandboxPolicy?.type &&
      preset.approvalPolicy === approvalPolicy &&
      (preset.approvalsReviewer === 'user') === (approvalsReviewer === 'user'),
  );
}

function confirmFullAccess({ overlays }: CommandContext): Promise<boolean | undefined> {
  const choices = [
    { label: 'Yes, continue anyway', description: 'Apply full access for this session', value: true },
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
