import { scriptOf } from '../../shell/command.js';
import type { Event } from '../event.js';
import { anything, maybeText, reader, text, texts } from '../fields.js';
import { reviewDenial } from '../rollout/output.js';

const readParams = reader({ reviewId: text, targetItemId: maybeText, review: anything, action: anything });
const readReview = reader({ status: text, rationale: maybeText });
const readAction = reader({
  type: text,
  command: text,
  argv: texts,
  stdin: text,
  files: texts,
  target: text,
  server: text,
  toolName: text,
});

/** A notification from Codex's automatic reviewer. `refusal` says why, if it has not let the call through. */
export function readAutoReview(params: unknown): {
  event: Extract<Event, { type: 'autoReview' }>;
  subject: string;
  refusal?: string;
} {
  const { reviewId: id, targetItemId, review, action } = readParams(params);
  const { status, rationale } = readReview(review);
  const subject = subjectOf(action);
  // Any other review is about something that a running command does.
  const callId = /^(?:command|applyPatch|mcpToolCall)$/.test(readAction(action).type) ? targetItemId : undefined;
  const event = { type: 'autoReview', id, callId, subject: status === 'inProgress' ? subject : undefined } as const;
  if (status === 'timedOut') return { event, subject, refusal: 'Automatic review timed out.' };
  return { event, subject, refusal: status === 'denied' ? reviewDenial(rationale) : undefined };
}

function subjectOf(action: unknown): string {
  const { type, command, argv, stdin, files, target, server, toolName } = readAction(action);
  switch (type) {
    case 'command':
      return scriptOf(command);
    case 'execve':
      return scriptOf(argv);
    case 'writeStdin':
      return `input to a terminal: ${stdin}`;
    case 'applyPatch':
      return `a patch to ${files.join(', ')}`;
    case 'networkAccess':
      return `network access to ${target}`;
    case 'mcpToolCall':
      return `${server}.${toolName}`;
    default:
      return 'a request for more permissions';
  }
}
