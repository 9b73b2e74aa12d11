import type { Event } from '../event.js';
import { anything, list, maybeText, reader, text, texts } from '../fields.js';
import { scriptItem } from './commands.js';
import { readOutput, withResult } from './output.js';
import { completed, isFirstCopy, nextId, type Origin, type Rollout } from './state.js';

const readMessage = reader({ role: text, content: anything, phase: anything });
const readPart = reader({ type: text, text: maybeText, path: text, image_url: text });
const readPrompt = reader({ message: text, kind: text, content: list, images: texts, local_images: texts });

const PROMPTS_KEPT = 16;

/** The texts in a message's content or a tool's output, which is a string or a list of parts. */
export function textParts(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return Array.isArray(content) ? content.flatMap((part) => readPart(part).text ?? []) : [];
}

/** A message as the model saw or wrote it. */
export function decodeMessage(rollout: Rollout, payload: unknown): Event[] {
  const { role, content, phase } = readMessage(payload);
  const parts = textParts(content);
  if (role === 'assistant') return agentMessage(rollout, parts, phase, 'response');
  if (role !== 'user') return [];
  if (parts[0]?.startsWith('<user_shell_command>')) return userCommand(rollout, parts[0]);
  const prompt = parts.filter((part) => !isInjected(part)).join('\n');
  if (prompt !== '' && !rollout.hasPromptEvents) rollout.prompts = [...rollout.prompts.slice(-PROMPTS_KEPT), prompt];
  return [];
}

/** What the user really typed. Where a file has these, the model's copies are not needed. */
export function promptEvent(rollout: Rollout, raw: unknown, origin: Origin): Event[] {
  const { message, kind, content, images, local_images } = readPrompt(raw);
  rollout.hasPromptEvents = true;
  rollout.prompts = [];
  const parts = content.map(readPart);
  const text = message || textParts(content).join('');
  const attached = [
    ...local_images,
    ...images,
    ...parts.filter((part) => part.type.endsWith('image')).map((part) => part.path || part.image_url),
  ];
  // Early releases made events of injected context too, and marked them.
  if ((kind !== '' && kind !== 'plain') || !isFirstCopy(rollout, 'user', text, origin)) return [];
  return [completed({ kind: 'user', id: nextId(rollout), text, images: attached.map(withoutData) })];
}

/** Once the model answers, no event is coming for what it was sent. */
export function flushPrompts(rollout: Rollout): Event[] {
  return rollout.prompts.splice(0).map((text) => completed({ kind: 'user', id: nextId(rollout), text }));
}

export function agentMessage(rollout: Rollout, parts: readonly string[], phase: unknown, origin: Origin): Event[] {
  rollout.error = undefined;
  const text = parts.filter((part) => isFirstCopy(rollout, 'message', part, origin)).join('');
  const shown = origin === 'response' && rollout.shown.some(({ kind }) => kind === 'plan') ? withoutPlan(text) : text;
  if (shown.trim() === '') return [];
  const commentary = phase === 'commentary';
  return [...flushPrompts(rollout), completed({ kind: 'message', id: nextId(rollout), text: shown, commentary })];
}

export function reasoning(rollout: Rollout, sections: readonly string[], origin: Origin): Event[] {
  const text = sections.filter((section) => isFirstCopy(rollout, 'reasoning', section, origin)).join('\n\n');
  return text === '' ? [] : [...flushPrompts(rollout), completed({ kind: 'reasoning', id: nextId(rollout), text })];
}

/** Context that Codex adds in the user's name is wrapped in a tag, or is a project's instructions. */
function isInjected(part: string): boolean {
  const trimmed = part.trim();
  const tag = /^<(\w+)[ >]/.exec(trimmed)?.[1] ?? '';
  const isWrapped = (tag.includes('_') || tag === 'skill') && trimmed.endsWith(`</${tag}>`);
  return isWrapped || /^(?:# AGENTS\.md instructions|<\/?image(?: name=[^>]*)?>$)/.test(trimmed);
}

function userCommand(rollout: Rollout, message: string): Event[] {
  const command = between(message, '<command>\n', '\n</command>\n<result>');
  if (!isFirstCopy(rollout, 'userCommand', command, 'response')) return [];
  const result = readOutput(between(message, '</command>\n<result>\n', '\n</result>'));
  return [completed({ ...withResult(scriptItem(nextId(rollout), command), result), byUser: true })];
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
