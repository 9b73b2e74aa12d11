import { approvalDialog, approvalKeys, exactRows } from '../dialogs/approval.js';
import type { DialogContext } from '../dialogs/dialog.js';
import { paragraph } from '../dialogs/panel.js';
import { maybeText, reader } from '../protocol/fields.js';
import type { FileChange } from '../protocol/items.js';
import { BOLD, CYAN, type Line, span, YELLOW } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { splitLine } from '../text/wrap.js';
import { changeLines, changeSummary } from '../view/diff.js';
import { joinBlocks } from '../view/rows.js';
import { STOP_LABEL } from './decisions.js';
import { agentDetail, reasonDetail } from './details.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

const VERBS = { add: 'Add ', delete: 'Delete ', update: 'Edit ' } as const;

const readRequest = reader({ itemId: maybeText, reason: maybeText, grantRoot: maybeText });

/** Consent to a patch. The request does not hold the changes: the item that started just before it does. */
export function patchPrompt(params: unknown, { run, agent }: Asker): RequestPrompt | undefined {
  const { itemId, reason, grantRoot } = readRequest(params);
  if (itemId === undefined) return undefined;
  const patch = run.active.find((cell) => cell.id === itemId);
  const changes = patch?.kind === 'patch' ? patch.changes : [];
  const reply = (decision: string): Decision => ({ response: { decision } });
  const refusal: Decision = { ...reply('cancel'), settles: { kind: 'patch', id: itemId, status: 'declined', changes } };
  const dialog = approvalDialog({
    title: 'Would you like to make the following edits?',
    details: [agentDetail(agent), reasonDetail(reason), ['Also allows writes for this session under', grantRoot, CYAN]],
    subject: (context) => patchRows(changes, context),
    choices: [
      { label: 'Yes, proceed', keys: approvalKeys('approve'), value: reply('accept') },
      {
        label: "Yes, and don't ask again for these files",
        keys: approvalKeys('approve_for_session'),
        value: reply('acceptForSession'),
      },
      { label: STOP_LABEL, keys: approvalKeys('decline'), value: refusal },
    ],
    refusal,
  });
  return { title: `${agent ?? 'Codex'} wants to edit ${changes.length === 1 ? changes[0]?.path : 'files'}`, dialog };
}

function patchRows(changes: readonly FileChange[], context: DialogContext): Line[] {
  if (changes.length === 0) return paragraph([span('Codex did not say what would change.', YELLOW)], context.width);
  // A diff alone does not tell a file that is deleted from one that is emptied.
  const rows = joinBlocks(
    changes
      .map(revealChange)
      .map((change) => [
        ...exactRows([span(VERBS[change.kind], BOLD), ...changeSummary(change, context)], context.width),
        ...changeLines([change], context, { named: false }),
      ]),
  );
  return rows.flatMap((row) => splitLine(row, context.width));
}

function revealChange({ kind, path, movedTo, diff }: FileChange): FileChange {
  const shownDiff = diff && revealHidden(diff.replaceAll('\r\n', '\n'));
  return { kind, path: revealHidden(path), movedTo: movedTo && revealHidden(movedTo), diff: shownDiff };
}
