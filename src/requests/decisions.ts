import * as z from 'zod/mini';
import { approvalKeys } from '../dialogs/approval.js';
import type { Choice } from '../dialogs/select.js';
import type { KeyAction } from '../input/keymap.js';
import { scriptOf } from '../shell/command.js';
import { joinWords } from '../shell/words.js';
import { BOLD, DIM, GREEN, RED, span } from '../text/line.js';
import { revealHidden } from '../text/sanitize.js';
import { shorten } from '../view/rows.js';
import { STOP_LABEL } from './refusal.js';
import type { Decision } from './request-prompt.js';

/** What a command approval is about: reaching `host` if there is one, or else running `script`. */
interface Subject {
  readonly script: string;
  readonly host?: string;
  readonly agent?: string;
}

/** You VERB LINK TARGET SCOPE. */
interface Sentence {
  readonly verb: string;
  readonly link: string;
  readonly target?: string;
  readonly scope?: string;
}

/** How a decision is offered, and the sentence that records it. */
interface Wording extends Sentence {
  readonly label: string;
  readonly action: KeyAction<'approval'>;
  readonly lasting?: boolean;
}

const LONGEST_SNIPPET = 80;
/** A longer one would push the other choices off the screen. */
const LONGEST_PREFIX = 400;

const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?[\w.]+$/;
/** What could make a wrapped row of a label look like a command or another choice. */
const MISLEADING_IN_LABEL = /[\r\n]|\s\s|(?:[$›]|\s\d\.)\s/;

const PrefixRule = z.strictObject({
  acceptWithExecpolicyAmendment: z.strictObject({ execpolicy_amendment: z.array(z.string()).check(z.minLength(1)) }),
});
const HostRule = z.strictObject({
  applyNetworkPolicyAmendment: z.strictObject({
    network_policy_amendment: z.strictObject({ host: z.string(), action: z.enum(['allow', 'deny']) }),
  }),
});

/** The decisions that can be described in full, and always a way to refuse. */
export function decisionChoices(decisions: readonly unknown[], subject: Subject): Choice<Decision>[] {
  const canRefuse = decisions.includes('cancel') || decisions.includes('decline');
  return (canRefuse ? decisions : [...decisions, 'cancel']).flatMap((decision) => {
    const wording = wordingOf(decision, subject);
    if (!wording) return [];
    const { label, action, lasting } = wording;
    return [{ label, lasting, keys: approvalKeys(action), value: commandDecision(decision, subject) }];
  });
}

export function isSystemProgram(program: string): boolean {
  return SYSTEM_PROGRAM.test(program);
}

export function commandDecision(decision: unknown, subject: Subject): Decision {
  const wording = wordingOf(decision, subject);
  const target = subject.host ?? (subject.script || 'a command');
  return { response: { decision }, cell: wording && decisionRecord({ target, ...wording }) };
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
      const scope = ' every time this session';
      return { label, action: 'approve_for_session', verb: 'approved', link, scope, lasting: true };
    }
    case 'decline':
      return { label: 'No, continue without running it', action: 'deny', verb: 'did not approve', link };
    case 'cancel': {
      const request = host ? `the request for ${link}` : `${agent ? `${agent}'s` : 'the'} request to run`;
      return { label: STOP_LABEL, action: 'decline', verb: 'canceled', link: request };
    }
    default:
      return prefixWording(decision, who) ?? hostRuleWording(decision, host, who);
  }
}

function prefixWording(decision: unknown, who: string): Wording | undefined {
  const words = PrefixRule.safeParse(decision).data?.acceptWithExecpolicyAmendment.execpolicy_amendment;
  if (!words) return undefined;
  const target = isSystemProgram(words[0] ?? '') ? scriptOf(words) : joinWords(words);
  if (!target || target.length > LONGEST_PREFIX || MISLEADING_IN_LABEL.test(target)) return undefined;
  const label = `Yes, and don't ask again for commands that start with \`${revealHidden(target)}\``;
  const link = `${who} to always run commands that start with`;
  return { label, action: 'approve_for_prefix', verb: 'approved', link, target, lasting: true };
}

/** The labels say "this host", so a rule for any other is not offered. */
function hostRuleWording(decision: unknown, host: string | undefined, who: string): Wording | undefined {
  const rule = HostRule.safeParse(decision).data?.applyNetworkPolicyAmendment.network_policy_amendment;
  if (!rule || rule.host !== host) return undefined;
  const saved = { link: `${who} network access to`, scope: ' from now on', lasting: true };
  return rule.action === 'allow'
    ? { ...saved, label: 'Yes, and allow this host in the future', action: 'approve_for_prefix', verb: 'approved' }
    : { ...saved, label: 'No, and block this host in the future', action: 'deny', verb: 'denied' };
}

/** The sentence that history keeps. */
export function decisionRecord({ verb, link, target = '', scope = '' }: Sentence): Decision['cell'] {
  const mark = verb === 'approved' ? span('✔ ', GREEN) : span('✗ ', RED);
  const what = span(snippet(target), DIM);
  return {
    kind: 'report',
    lines: [[mark, span('You '), span(verb, BOLD), span(` ${link} `), what, span(scope, BOLD)]],
  };
}

function snippet(script: string): string {
  const [first = '', second] = script.split('\n', 2);
  return shorten(revealHidden(second === undefined ? first : `${first} ...`), LONGEST_SNIPPET);
}
