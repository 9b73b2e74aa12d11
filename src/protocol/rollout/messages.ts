import type { Event } from '../event.js';
import { anything, list, reader, text, texts } from '../fields.js';
import { goalTurnNotice } from '../goals.js';
import type { Item } from '../items.js';
import { textParts } from '../parts.js';
import { messageTraits } from '../questions.js';
import { scriptItem } from './commands.js';
import { withoutDirectives } from './directives.js';
import { readOutput, withResult } from './output.js';
import { completed, isFirstCopy, nextId, type Origin, type Rollout } from './state.js';

const readMessage = reader({ role: text, content: anything });
const readPart = reader({ type: text, path: text, image_url: text });
const readPrompt = reader({ message: text, kind: text, content: list, images: texts, local_images: texts });

const HELD_KEPT = 16;
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;

/** A message as the model saw or wrote it. */
export function decodeMessage(rollout: Rollout, payload: unknown): Event[] {
  const { role, content } = readMessage(payload);
  const parts = textParts(content);
  if (role === 'assistant') return agentMessage(rollout, parts, payload, 'response');
  if (role !== 'user') return [];
  const goalTurn = goalTurnNotice(parts[0]);
  if (goalTurn) return [goalTurn];
  if (parts[0]?.startsWith('<user_shell_command>')) return userCommand(rollout, parts[0]);
  const prompt = withoutEditorContext(parts.filter((part) => !isInjected(part)).join('\n'));
  return prompt === '' || rollout.hasPromptEvents
    ? []
    : hold(rollout, { kind: 'user', id: nextId(rollout), text: prompt });
}

/** What the user really typed. Where a file has these, the model's copies are not needed. */
export function promptEvent(rollout: Rollout, raw: unknown, origin: Origin): Event[] {
  const { message, kind, content, images, local_images } = readPrompt(raw);
  rollout.hasPromptEvents = true;
  rollout.held = rollout.held.filter((item) => item.kind !== 'user');
  const parts = content.map(readPart);
  const text = withoutEditorContext(message || textParts(content).join('\n'));
  const attached = [
    ...local_images,
    ...images,
    ...parts.filter((part) => part.type.endsWith('image')).map((part) => part.path || part.image_url),
  ];
  // Early releases made events of injected context too, and marked them. A review's prompt is Codex's own.
  const isTyped = (kind === '' || kind === 'plain') && !rollout.reviewing;
  if (!isTyped || !isFirstCopy(rollout, 'user', text, origin)) return [];
  rollout.unanswered = {};
  rollout.isIdle = false;
  return [completed({ kind: 'user', id: nextId(rollout), text, images: attached.map(withoutData) })];
}

export function agentMessage(rollout: Rollout, parts: readonly string[], raw: unknown, origin: Origin): Event[] {
  rollout.unanswered = undefined;
  rollout.hasMessageEvents ||= origin !== 'response';
  // A plan is recorded ahead of the message that introduced it.
  const plans = rollout.held.filter((item) => item.kind === 'plan').map(completed);
  rollout.held = rollout.held.filter((item) => item.kind !== 'plan');
  const whole = parts.filter((part) => isFirstCopy(rollout, 'message', part, origin)).join('');
  const text = withoutDirectives(plans.length > 0 ? withoutPlan(whole) : whole);
  if (text.trim() === '') return origin === 'response' ? plans : [...release(rollout), ...plans];
  const item: Item = { kind: 'message', id: nextId(rollout), text, ...messageTraits(raw) };
  // One that no event has told of may be the summary for a compaction.
  const isDoubtful = origin === 'response' && plans.length === 0 && (rollout.hasMessageEvents || rollout.hasItems);
  return isDoubtful ? hold(rollout, item) : [completed(item), ...plans];
}

export function hold(rollout: Rollout, item: Item): Event[] {
  rollout.held.push(item);
  return rollout.held.length > HELD_KEPT ? release(rollout) : [];
}

export function release(rollout: Rollout): Event[] {
  return rollout.held.splice(0).map(completed);
}

export function reasoning(rollout: Rollout, sections: readonly string[], origin: Origin): Event[] {
  const text = sections.filter((section) => isFirstCopy(rollout, 'reasoning', section, origin)).join('\n\n');
  return text === '' ? [] : [completed({ kind: 'reasoning', id: nextId(rollout), text })];
}

/** Context that Codex adds in the user's name is wrapped in a tag, or is a project's instructions. */
function isInjected(part: string): boolean {
  const trimmed = part.trim();
  const tag = /^<([\w-]+)[ >]/.exec(trimmed)?.[1] ?? '';
  const isWrapped = /_|-context$|^skill$/.test(tag) && trimmed.endsWith(`</${tag}>`);
  return isWrapped || /^(?:# AGENTS\.md instructions|<\/?image(?: name=[^>]*)?>$)/.test(trimmed);
}

function userCommand(rollout: Rollout, message: string): Event[] {
  const command = between(message, '<command>\n', '\n</command>\n<result>');
  if (!isFirstCopy(rollout, 'userCommand', command, 'response')) return [];
  const result = readOutput(between(message, '</command>\n<result>\n', '\n</result>'));
  return [completed({ ...withResult(scriptItem(nextId(rollout), command), result), byUser: true })];
}

/** Codex's app and editor extensions put open files and attachments, under a heading or tag, ahead of what was typed. */
function withoutEditorContext(prompt: string): string {
  const parts = /^\s*[#<]/.test(prompt) ? prompt.split(REQUEST_HEADING) : [];
  return (parts.length > 1 && parts.at(-1)?.trim()) || prompt;
}

function withoutPlan(message: string): string {
  return message.replace(
    `<proposed_plan>${between(message, '<proposed_plan>', '</proposed_plan>')}</proposed_plan>`,
    '',
  );
}

function between(whole: string, before: string, after: string): string {
  const start = whole.indexOf(before);
  return start < 0 ? '' : whole.slice(start + before.length, Math.max(0, whole.lastIndexOf(after)));
}

/** A pasted image is megabytes of base64, which nothing draws. */
function withoutData(address: string): string {
  return address.startsWith('data:') ? 'data:' : address;
}
