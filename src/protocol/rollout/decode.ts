import type { Decoder, Event } from '../event.js';
import { isObject } from '../fields.js';
import { decodeCall, decodeOutput } from './calls.js';
import { decodeEvent } from './events.js';
import { compaction, generatedImage, webSearch } from './items.js';
import { decodeMessage, flushPrompts, reasoning, textParts } from './messages.js';
import { decodeMeta, decodeSettings } from './session.js';
import { newRollout, type Rollout } from './state.js';

/** Decodes a rollout of any release, from any line of it on. */
export function createRolloutDecoder(): Decoder {
  const rollout = newRollout();
  return (record) => {
    if (!isObject(record)) return [];
    const events = decode(rollout, record);
    const at = events.length > 0 && typeof record.timestamp === 'string' ? Date.parse(record.timestamp) : Number.NaN;
    return Number.isNaN(at) ? events : events.map((event) => ({ ...event, at }));
  };
}

function decode(rollout: Rollout, record: Readonly<Record<string, unknown>>): Event[] {
  const { type, payload } = record;
  if (!isObject(payload)) return decodeBare(rollout, record);
  // Only paginated history numbers its records.
  rollout.hasItems ||= typeof record.ordinal === 'number';
  switch (type) {
    case 'response_item':
      return decodeResponse(rollout, payload);
    case 'event_msg':
      return decodeEvent(rollout, payload);
    case 'session_meta':
      return decodeMeta(rollout, payload);
    case 'turn_context':
      return decodeSettings(payload);
    case 'compacted':
      return compaction(rollout, 'response');
    default:
      return [];
  }
}

/** The first rollouts have no envelope and no events: a header, and then what the model saw and said. */
function decodeBare(rollout: Rollout, record: Readonly<Record<string, unknown>>): Event[] {
  if (record.type === undefined) return typeof record.id === 'string' ? decodeMeta(rollout, record) : [];
  return [...decodeResponse(rollout, record), ...flushPrompts(rollout)];
}

function decodeResponse(rollout: Rollout, payload: Readonly<Record<string, unknown>>): Event[] {
  switch (payload.type) {
    case 'message':
      return decodeMessage(rollout, payload);
    case 'reasoning':
      return [...flushPrompts(rollout), ...reasoning(rollout, textParts(payload.summary), 'response')];
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return [...flushPrompts(rollout), ...decodeCall(rollout, payload)];
    case 'function_call_output':
    case 'custom_tool_call_output':
      return decodeOutput(rollout, payload);
    case 'web_search_call':
      return [...flushPrompts(rollout), ...webSearch(rollout, payload, 'response')];
    case 'image_generation_call':
      return [...flushPrompts(rollout), ...generatedImage(rollout, payload)];
    default:
      return [];
  }
}
