import { approvalDialog, approvalKeys } from '../../dialogs/approval.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { exactRows } from '../../dialogs/foreign-text.js';
import { selectDialog } from '../../dialogs/select.js';
import { span } from '../../text/line.js';
import { revealHidden } from '../../text/sanitize.js';
import type { Denial } from '../../thread/denials.js';
import { firstLine } from '../../view/rows.js';
import type { CommandContext } from './context.js';

/** Lets the model try once more something that automatic review refused it or one of its agents. */
export async function approveDenial({ thread, workspace, focus, overlays }: CommandContext): Promise<void> {
  const denied = focus.family.flatMap((owner) => owner.denials.map((denial) => ({ owner, denial }))).reverse();
  if (denied.length === 0) return thread.notify('info', 'Automatic review has denied nothing in this session.');
  const choices = denied.map((value) => {
    const label = [value.owner.agentName, revealHidden(firstLine(value.denial.subject))].filter(Boolean).join(': ');
    return { label, description: value.denial.rationale, value };
  });
  const list = selectDialog({
    title: 'Auto-review denials',
    subtitle: 'Select a denied action to approve.',
    choices,
    brief: true,
  });
  const picked = denied.length === 1 ? denied[0] : await overlays.ask(list);
  if (!picked || !(await overlays.ask(confirmation(picked.denial, picked.owner.agentName)))) return;
  const owner = workspace.handle(picked.owner);
  await owner.request('thread/approveGuardianDeniedAction', { event: picked.denial.event });
  owner.dispatch({ type: 'denialApproved', id: picked.denial.id });
  thread.notify(
    'info',
    'Approved for one retry.',
    'Ask the model to try again. The reviewer will know of your approval.',
  );
}

/** The list cuts what is long, and an approval has to show all of it. */
function confirmation({ subject, rationale }: Denial, agent: string | undefined): Dialog<boolean> {
  return approvalDialog({
    title: 'Approve one retry of what automatic review denied?',
    subject: ({ width }) => exactRows([span(revealHidden(subject).replaceAll('\n', '↵'))], width),
    details: [
      ['Agent', agent],
      ['Denied because', rationale],
    ],
    choices: [
      { label: 'Yes, approve one retry', keys: approvalKeys('approve'), value: true },
      { label: 'No, leave it denied', keys: approvalKeys('decline'), value: false },
    ],
    refusal: false,
  });
}
