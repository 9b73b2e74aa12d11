import type { Event } from '../event.js';
import { anything, isObject, maybeText, reader, text, texts } from '../fields.js';
import type { ReviewItem } from '../items.js';
import { callStatus, searchDetail, todoItem } from '../parts.js';
import { endCall } from './call-events.js';
import { agentMessage, hold, promptEvent, reasoning, textParts } from './messages.js';
import { completed, end, isFirstCopy, newCall, nextId, type Origin, type Rollout } from './state.js';

const readText = reader({ id: text, text, summary_text: texts });
const readSearch = reader({ call_id: text, id: text, query: text, action: anything, status: maybeText });
const readImage = reader({
  call_id: text,
  id: text,
  status: maybeText,
  result: text,
  revised_prompt: maybeText,
  revisedPrompt: maybeText,
  saved_path: maybeText,
  savedPath: maybeText,
});
const readReview = reader({ user_facing_hint: text, review_output: anything, overall_explanation: text });

/** The item in an `item_completed` event. */
export function decodeItem(rollout: Rollout, item: unknown): Event[] {
  if (!isObject(item)) return [];
  // An extension's item says in `kind` what it is.
  const type = item.type === 'Extension' ? item.kind : item.type;
  switch (type) {
    case 'UserMessage':
      return promptEvent(rollout, item, 'item');
    case 'AgentMessage':
      return agentMessage(rollout, textParts(item.content), item.phase, 'item');
    case 'Reasoning':
      return reasoning(rollout, readText(item).summary_text, 'item');
    case 'Plan':
      return hold(rollout, { kind: 'plan', id: nextId(rollout), text: readText(item).text });
    case 'CommandExecution':
      rollout.hasItems = true;
      return endCall(rollout, 'command', item);
    case 'FileChange':
      return endCall(rollout, 'patch', item);
    case 'McpToolCall':
      return endCall(rollout, 'mcp', item);
    case 'ImageView':
      return endCall(rollout, 'image', item);
    case 'CollabAgentToolCall':
      return endCall(rollout, 'agent', item);
    case 'SubAgentActivity':
      return endCall(rollout, 'activity', item);
    case 'WebSearch':
    case 'web.search':
      return webSearch(rollout, item, 'item');
    case 'ImageGeneration':
    case 'image_gen.generation':
      return generatedImage(rollout, item);
    case 'EnteredReviewMode':
      return review(rollout, 'started', item, 'item');
    case 'ExitedReviewMode':
      return review(rollout, 'finished', item, 'item');
    case 'ContextCompaction':
      return compaction(rollout, 'item');
    default:
      return typeof type === 'string' ? otherItem(rollout, type, readText(item).id) : [];
  }
}

function otherItem(rollout: Rollout, name: string, callId: string): Event[] {
  const call = rollout.calls.get(callId) ?? newCall(rollout, '');
  const isDrawn = !/^(?:HookPrompt|DynamicToolCall|FunctionCallOutput|Sleep|clock\.sleep)$/.test(name);
  return call.open ? [] : end(call, isDrawn ? { kind: 'unknown', id: call.id, name } : undefined);
}

export function webSearch(rollout: Rollout, raw: unknown, origin: Origin): Event[] {
  const { call_id, id, query, action, status } = readSearch(raw);
  const detail = searchDetail(query, action);
  if (!isFirstCopy(rollout, 'webSearch', detail, origin)) return [];
  const call = rollout.calls.get(call_id || id) ?? newCall(rollout, '');
  return end(call, { kind: 'webSearch', id: call.id, status: status === 'failed' ? status : 'completed', detail });
}

export function generatedImage(rollout: Rollout, raw: unknown): Event[] {
  const image = readImage(raw);
  const callId = image.call_id || image.id;
  const call = rollout.calls.get(callId) ?? newCall(rollout, callId);
  // The status can still say `generating` beside the finished image.
  const status = image.result === '' ? callStatus(image.status) : 'completed';
  const facts = { path: image.saved_path ?? image.savedPath, prompt: image.revised_prompt ?? image.revisedPrompt };
  return end(call, {
    kind: 'image',
    id: call.id,
    status: status === 'running' ? 'unfinished' : status,
    action: 'generate',
    ...facts,
  });
}

export function todo(rollout: Rollout, raw: unknown, origin: Origin): Event[] {
  return isFirstCopy(rollout, 'todo', '', origin) ? [completed(todoItem(nextId(rollout), raw))] : [];
}

export function review(rollout: Rollout, phase: ReviewItem['phase'], raw: unknown, origin: Origin): Event[] {
  const { user_facing_hint: hint, review_output: output } = readReview(raw);
  rollout.reviewing = phase === 'started';
  const text = phase === 'started' ? hint : readReview(output).overall_explanation;
  return isFirstCopy(rollout, 'review', phase, origin)
    ? [completed({ kind: 'review', id: nextId(rollout), phase, text })]
    : [];
}

export function compaction(rollout: Rollout, origin: Origin): Event[] {
  if (!isFirstCopy(rollout, 'compaction', '', origin)) return [];
  return [completed({ kind: 'compaction', id: nextId(rollout), status: 'completed' })];
}
