import { approvalKeys } from '../dialogs/approval.js';
import type { Choice } from '../dialogs/select.js';
import type { KeyAction } from '../input/keymap.js';
import { anything, reader, text, texts } from '../protocol/fields.js';
import { scriptOf } from '../shell/command.js';
import { BOLD, DIM, GREEN, type Line, RED, span } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { shorten } from '../view/rows.js';
import type { Decision } from './request-prompt.js';

/** What a command approval is about: reaching `host` if there is one, or else running `script`. */
interface Subject {
  readonly script: string;
  readonly host?: string;
  readonly agent?: string;
}

/** How a decision is offered, and the sentence that records it: You VERB LINK TARGET SCOPE. */
interface Wording {
  readonly label: string;
  readonly action: KeyAction<'approval'>;
  readonly verb: string;
  readonly link: string;
  readonly target?: string;
  readonly scope?: string;
}

export const STOP_LABEL = 'No, and tell Codex what to do differently';
const LONGEST_SNIPPET = 80;
/** A longer one would push the other choices off the screen. */
const LONGEST_PREFIX = 400;

const readAmendments = reader({ acceptWithExecpolicyAmendment: anything, applyNetworkPolicyAmendment: anything });
const readAmendment = reader({ execpolicy_amendment: texts, network_policy_amendment: anything });
const readHostRule = reader({ host: text, action: text });

/** Nothing for a decision that cannot be described in full. */
export function decisionChoice(decision: unknown, subject: Subject): Choice<Decision> | undefined {
  const wording = wordingOf(decision, subject);
  if (!wording) return undefined;
  return { label: wording.label, keys: approvalKeys(wording.action), value: commandDecision(decision, subject) };
}

export function commandDecision(decision: unknown, subject: Subject): Decision {
  const wording = wordingOf(decision, subject);
  const cell = wording && { kind: 'report' as const, lines: [record(wording, subject)] };
  return { response: { decision }, cell };
}

function wordingOf(decision: unknown, { host, agent }: Subject): Wording | undefined {
  const who = agent ?? 'codex';
  const link = host ? `${who} network access to` : `${who} to run`;
  switch (decision) {
    case 'accept': {
      const label = host ? 'Yes, just this once' : 'Yes, proceed';
      return { label, action: 'approve', verb: 'approved', link, scope: ' this time' };
    }
    case 'acceptForSession': {
      const label = host
        ? 'Yes, and allow this host for this conversation'
        : "Yes, and don't ask again for this command in this session";
      return { label, action: 'approve_for_session', verb: 'approved', link, scope: ' every time this session' };
    }
    case 'decline':
      return { label: 'No, continue without running it', action: 'deny', verb: 'did not approve', link };
    case 'cancel': {
      const request = host ? `the request for ${link}` : `${agent ? `${agent}'s` : 'the'} request to run`;
      return { label: STOP_LABEL, action: 'decline', verb: 'canceled', link: request };
    }
    default: {
      const { acceptWithExecpolicyAmendment: prefix, applyNetworkPolicyAmendment: rule } = readAmendments(decision);
      return prefixWording(prefix, who) ?? hostRuleWording(rule, who);
    }
  }
}

function prefixWording(amendment: unknown, who: string): Wording | undefined {
  const target = scriptOf(readAmendment(amendment).execpolicy_amendment);
  if (!target || target.length > LONGEST_PREFIX || /[\r\n]/.test(target)) return undefined;
  const label = `Yes, and don't ask again for commands that start with \`${revealHidden(target)}\``;
  const link = `${who} to always run commands that start with`;
  return { label, action: 'approve_for_prefix', verb: 'approved', link, target };
}

function hostRuleWording(amendment: unknown, who: string): Wording | undefined {
  const { host: target, action } = readHostRule(readAmendment(amendment).network_policy_amendment);
  const rule = { link: `${who} network access to`, target, scope: ' from now on' };
  if (action === 'allow') {
    return { ...rule, label: 'Yes, and allow this host in the future', action: 'approve_for_prefix', verb: 'approved' };
  }
  if (action !== 'deny') return undefined;
  return { ...rule, label: 'No, and block this host in the future', action: 'deny', verb: 'denied' };
}

function record({ verb, link, target, scope = '' }: Wording, { script, host }: Subject): Line {
  const mark = verb === 'approved' ? span('✔ ', GREEN) : span('✗ ', RED);
  const what = span(snippet(target ?? host ?? script), DIM);
  return [mark, span('You '), span(verb, BOLD), span(` ${link} `), what, span(scope, BOLD)];
}

function snippet(script: string): string {
  const [first = '', second] = script.split('\n', 2);
  return shorten(revealHidden(second === undefined ? first : `${first} ...`), LONGEST_SNIPPET);
}
