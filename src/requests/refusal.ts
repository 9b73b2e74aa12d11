import { approvalDialog, approvalKeys } from '../dialogs/approval.js';
import { quotedRows } from '../dialogs/foreign-text.js';
import { paragraph } from '../dialogs/panel.js';
import { DIM, span, YELLOW } from '../text/line.js';
import type { Decision, RequestPrompt } from './request-prompt.js';

export const STOP_LABEL = 'No, and tell Codex what to do differently';
const LONGEST_EXCERPT = 2000;

interface Unshowable {
  /** What is asked for, such as "run a command". */
  readonly wish: string;
  /** Why it cannot be approved, as a sentence. */
  readonly problem: string;
  readonly params: unknown;
  readonly agent: string | undefined;
  /** The answer that lets the turn go on. */
  readonly decline: Decision;
  /** The answer that stops it, if there is one. */
  readonly cancel?: Decision;
}

export const UNKNOWN_FORM = 'The request has a form that this release of codex-ink does not know.';

/** For a request that cannot be shown truthfully, and so can only be refused. */
export function refusalPrompt({ wish, problem, params, agent, decline, cancel }: Unshowable): RequestPrompt {
  const title = `${agent ?? 'Codex'} wants to ${wish}`;
  const excerpt = JSON.stringify(params ?? null).slice(0, LONGEST_EXCERPT);
  const dialog = approvalDialog({
    title: `${title}.`,
    subject: ({ width }) => [
      ...paragraph([span(`${problem} It can only be refused.`, YELLOW)], width),
      ...quotedRows([excerpt], DIM, width),
    ],
    choices: [
      { label: 'No, continue without it', keys: approvalKeys('deny'), value: decline },
      ...(cancel ? [{ label: STOP_LABEL, keys: approvalKeys('decline'), value: cancel }] : []),
    ],
    refusal: cancel ?? decline,
  });
  return { title, dialog };
}
