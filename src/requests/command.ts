import * as z from 'zod/mini';
import { approvalDialog } from '../dialogs/approval.js';
import type { DialogContext } from '../dialogs/dialog.js';
import { exactRows, LINE_GUTTER, revealName, revealPadding } from '../dialogs/foreign-text.js';
import { INDENT } from '../dialogs/panel.js';
import { highlight } from '../markdown/highlight.js';
import { argvOf, scriptOf } from '../shell/command.js';
import { BOLD, CYAN, type Line, span } from '../text/line.js';
import { commandDecision, decisionChoices, isSystemProgram } from './decisions.js';
import { agentDetail, directoryDetail, environmentDetail } from './details.js';
import { showPermissions } from './permission-profile.js';
import { refusalPrompt, UNKNOWN_FORM } from './refusal.js';
import type { Asker, RequestPrompt } from './request-prompt.js';

const text = z.nullish(z.string());
const Request = z.object({
  kind: z.nullish(z.enum(['command', 'humanCommand', 'writeStdin'])),
  command: text,
  cwd: text,
  environmentId: text,
  reason: text,
  networkApprovalContext: z.nullish(z.strictObject({ host: z.string().check(z.minLength(1)), protocol: z.string() })),
  additionalPermissions: z.optional(z.unknown()),
  availableDecisions: z.nullish(z.array(z.unknown())),
});

/** Consent to run a command, to type into one that is running, or to let one reach a host. */
export function commandPrompt(params: unknown, { run, agent }: Asker): RequestPrompt {
  const request = Request.safeParse(params).data;
  const command = request?.command ?? '';
  const network = request?.networkApprovalContext ?? undefined;
  const subject = { script: scriptOf(command), host: network?.host, agent };
  const { script, host } = subject;
  const cancel = commandDecision('cancel', subject);
  const permissions = showPermissions(request?.additionalPermissions ?? {});
  // A yes covers the whole request, so there is no granting a part of it.
  if (!request || !(script.trim() || host) || permissions.unshown.length > 0) {
    const decline = commandDecision('decline', subject);
    return refusalPrompt({ wish: 'run a command', problem: UNKNOWN_FORM, params, agent, decline, cancel });
  }
  const dialog = approvalDialog({
    title: titleOf(request.kind, host),
    subject: (context) => [
      ...(network
        ? exactRows([span('Host: '), span(revealName(`${host} (${network.protocol})`), BOLD)], context.width)
        : []),
      ...(script ? scriptRows(script, context) : []),
    ],
    details: [
      ['Permission rule', permissions.text, CYAN],
      agentDetail(agent),
      ['Shell', unusualShell(command, script), BOLD],
      environmentDetail(request.environmentId),
      directoryDetail(request.cwd, run),
    ],
    reason: request.reason,
    choices: decisionChoices(request.availableDecisions ?? ['accept', 'cancel'], subject),
    refusal: cancel,
  });
  return { title: `Approval requested${agent ? ` by ${agent}` : ''}: ${host ?? script}`, dialog };
}

function titleOf(kind: z.output<typeof Request>['kind'], host: string | undefined): string {
  if (host) return `Do you want to approve network access to "${host}"?`;
  if (kind === 'writeStdin') return 'Would you like to send input to the existing terminal?';
  return 'Would you like to run the following command?';
}

/** The model can name the shell, and `./bash -c ls` must not pass for `ls`. */
function unusualShell(command: string, script: string): string | undefined {
  const [program = ''] = argvOf(command);
  return script === command || isSystemProgram(program) ? undefined : program;
}

export function scriptRows(script: string, { theme, width }: DialogContext): Line[] {
  const lines = highlight(revealPadding(script), 'bash', theme);
  return lines.flatMap((line, index) => exactRows(line, width, index === 0 ? [...INDENT, span('$ ')] : LINE_GUTTER));
}
