import { approvalDialog, exactRows, type LabelledText } from '../dialogs/approval.js';
import type { DialogContext } from '../dialogs/dialog.js';
import { highlight } from '../markdown/highlight.js';
import { anything, list, maybeText, reader } from '../protocol/fields.js';
import { argvOf, scriptOf } from '../shell/command.js';
import { BOLD, type Line, span } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { commandDecision, decisionChoice } from './decisions.js';
import { agentDetail, permissionDetail, reasonDetail } from './details.js';
import type { Asker, RequestPrompt } from './request-prompt.js';

const readRequest = reader({
  kind: maybeText,
  command: maybeText,
  cwd: maybeText,
  reason: maybeText,
  networkApprovalContext: anything,
  additionalPermissions: anything,
  availableDecisions: list,
});
const readNetwork = reader({ host: maybeText });

const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?[\w.]+$/;

/** Consent to run a command, to type into one that is running, or to let one reach a host. */
export function commandPrompt(params: unknown, { run, agent }: Asker): RequestPrompt | undefined {
  const request = readRequest(params);
  const { host } = readNetwork(request.networkApprovalContext);
  if (!request.command && !host) return undefined;
  const script = scriptOf(request.command ?? '');
  const subject = { script, host, agent };
  const offered = request.availableDecisions.flatMap((decision) => decisionChoice(decision, subject) ?? []);
  const usual = ['accept', 'cancel'].flatMap((decision) => decisionChoice(decision, subject) ?? []);
  const details: LabelledText[] = [
    agentDetail(agent),
    reasonDetail(request.reason),
    permissionDetail(request.additionalPermissions),
    ['Directory', request.cwd === run.session.cwd ? undefined : request.cwd, BOLD],
    ['Shell', unusualShell(request.command ?? '', script), BOLD],
  ];
  const dialog = approvalDialog({
    title: titleOf(request.kind, host),
    details,
    subject: (context) => (script ? scriptRows(script, context) : []),
    choices: offered.length > 0 ? offered : usual,
    refusal: commandDecision('cancel', subject),
  });
  return { title: `Approval requested${agent ? ` by ${agent}` : ''}: ${host ?? script}`, dialog };
}

function titleOf(kind: string | undefined, host: string | undefined): string {
  if (host) return `Do you want to approve network access to "${host}"?`;
  if (kind === 'writeStdin') return 'Would you like to send input to the existing terminal?';
  return 'Would you like to run the following command?';
}

/** The model can name the shell, and `./bash -c ls` must not pass for `ls`. */
function unusualShell(command: string, script: string): string | undefined {
  const [program = ''] = argvOf(command);
  return script === command || SYSTEM_PROGRAM.test(program) ? undefined : program;
}

function scriptRows(script: string, { theme, width }: DialogContext): Line[] {
  const lines = highlight(revealHidden(script), 'bash', theme);
  return lines.flatMap((line, index) => exactRows(index === 0 ? [span('$ '), ...line] : line, width));
}
