import { agentReport } from '../agents.js';
import type { Decoder, Event } from '../event.js';
import { isObject } from '../fields.js';
import { textParts } from '../parts.js';
import { decodeCall, decodeOutput } from './calls.js';
import { decodeEvent } from './events.js';
import { compaction, generatedImage, webSearch } from './items.js';
import { decodeMessage, reasoning, release } from './messages.js';
import { decodeMeta, decodeSettings } from './session.js';
import { completed, newRollout, nextId, type Rollout } from './state.js';

/** Decodes a rollout of any release, from any line of it on. */
export function createRolloutDecoder(): Decoder {
  const rollout = newRollout();
  return (record) => {
    if (!isObject(record)) return [];
    const own = decode(rollout, record);
    const events = rollout.held.length > 0 && own.some(movesOn) ? [...release(rollout), ...own] : own;
    const at = events.length > 0 && typeof record.timestamp === 'string' ? Date.parse(record.timestamp) : Number.NaN;
    return Number.isNaN(at) ? events : events.map((event) => ({ at, ...event }));
  };
}

function movesOn({ type }: Event): boolean {
  return type === 'itemStarted' || type === 'itemCompleted' || type === 'turnEnded';
}

function decode(rollout: Rollout, record: Readonly<Record<string, unknown>>): Event[] {
  const { type, payload, ordinal } = record;
  if (!isObject(payload)) return decodeBare(rollout, record);
  // Only paginated history numbers its records.
  rollout.hasItems ||= typeof ordinal === 'number';
  if (typeof ordinal === 'number' && ordinal < rollout.firstOwnOrdinal && type !== 'session_meta') return [];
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
      rollout.held = rollout.held.filter((item) => item.kind !== 'message');
      return compaction(rollout, 'response');
    default:
      return [];
  }
}

/** The first rollouts have no envelope and no events: a header, and then what the model saw and said. */
function decodeBare(rollout: Rollout, record: Readonly<Record<string, unknown>>): Event[] {
  if (record.type === undefined) return typeof record.id === 'string' ? decodeMeta(rollout, record) : [];
  return [...decodeResponse(rollout, record), ...release(rollout)];
}

function decodeResponse(rollout: Rollout, payload: Readonly<Record<string, unknown>>): Event[] {
  switch (payload.type) {
    case 'message':
      return decodeMessage(rollout, payload);
    case 'reasoning':
      return reasoning(rollout, textParts(payload.summary), 'response');
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return decodeCall(rollout, payload);
    case 'function_call_output':
    case 'custom_tool_call_output':
      return decodeOutput(rollout, payload);
    case 'agent_message': {
      const report = agentReport(nextId(rollout), payload);
      return report ? [completed(report)] : [];
    }
    case 'web_search_call':
      return webSearch(rollout, payload, 'response');
    case 'image_generation_call':
      return generatedImage(rollout, payload);
    default:
      return [];
  }
}
