import type { Event } from '../event.js';
import { anything, isObject, maybeNumber, maybeText, reader, text, texts } from '../fields.js';
import type { ImageItem, ReviewItem, WebSearchItem } from '../items.js';
import { dynamicCall } from '../mcp-call.js';
import { callStatus, searchDetail, textParts, todoItem } from '../parts.js';
import { endCall } from './call-events.js';
import { agentMessage, hold, promptEvent, reasoning } from './messages.js';
import { endInScript } from './scripts.js';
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
const readSleep = reader({ id: text, durationMs: maybeNumber, duration_ms: maybeNumber });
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
      return agentMessage(rollout, textParts(item.content), item, 'item');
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
    case 'Sleep':
    case 'clock.sleep': {
      const { id, durationMs, duration_ms: plannedMs = durationMs } = readSleep(item);
      const call = rollout.calls.get(id) ?? newCall(rollout, id);
      return end(call, { kind: 'sleep', id: call.id, status: 'completed', plannedMs });
    }
    case 'DynamicToolCall': {
      const call = rollout.calls.get(readText(item).id) ?? newCall(rollout, '');
      return end(call, dynamicCall(call.id, callStatus(readSearch(item).status), item));
    }
    case 'ContextCompaction':
      return compaction(rollout, 'item');
    default:
      return typeof type === 'string' ? otherItem(rollout, type, readText(item).id) : [];
  }
}

function otherItem(rollout: Rollout, name: string, callId: string): Event[] {
  const call = rollout.calls.get(callId) ?? newCall(rollout, '');
  const isDrawn = !/^(?:HookPrompt|FunctionCallOutput)$/.test(name);
  return call.open ? [] : end(call, isDrawn ? { kind: 'unknown', id: call.id, name } : undefined);
}

export function webSearch(rollout: Rollout, raw: unknown, origin: Origin): Event[] {
  const { call_id, id, query, action, status } = readSearch(raw);
  const detail = searchDetail(query, action);
  if (!isFirstCopy(rollout, 'webSearch', detail, origin)) return [];
  const known = rollout.calls.get(call_id || id);
  const call = known ?? newCall(rollout, '');
  const item: WebSearchItem = {
    kind: 'webSearch',
    id: call.id,
    status: status === 'failed' ? status : 'completed',
    detail,
  };
  return (known ? undefined : endInScript(rollout, item)) ?? end(call, item);
}

export function generatedImage(rollout: Rollout, raw: unknown): Event[] {
  const image = readImage(raw);
  const callId = image.call_id || image.id;
  const known = rollout.calls.get(callId);
  const call = known ?? newCall(rollout, callId);
  // The status can still say `generating` beside the finished image.
  const status = image.result === '' ? callStatus(image.status) : 'completed';
  const facts = { path: image.saved_path ?? image.savedPath, prompt: image.revised_prompt ?? image.revisedPrompt };
  const item: ImageItem = {
    kind: 'image',
    id: call.id,
    status: status === 'running' ? 'unfinished' : status,
    action: 'generate',
    ...facts,
  };
  const inScript = known ? undefined : endInScript(rollout, item);
  return inScript ? [...end(call, undefined), ...inScript] : end(call, item);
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
