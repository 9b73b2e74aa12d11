import { readableError } from '../error-text.js';
import type { Event } from '../event.js';
import { anything, maybeNumber, maybeText, reader, text } from '../fields.js';
import { goalNotice } from '../goals.js';
import { tokenUsage } from '../parts.js';
import { beginCall, endCall } from './call-events.js';
import { compaction, decodeItem, generatedImage, review, todo, webSearch } from './items.js';
import { agentMessage, promptEvent, reasoning } from './messages.js';
import { endScripts } from './scripts.js';
import { decodeSettings } from './session.js';
import type { Rollout } from './state.js';

const readEvent = reader({ message: text, text, phase: text, thread_name: maybeText, num_turns: maybeNumber });
const readTurn = reader({ turn_id: maybeText, duration_ms: maybeNumber, error: anything, last_agent_message: text });
const readTokens = reader({
  total_token_usage: anything,
  last_token_usage: anything,
  model_context_window: maybeNumber,
});
const readTotal = reader({ total_tokens: maybeNumber });

/** One of Codex's own events: an `event_msg` in a rollout, or a `msg` in an early exec stream. */
export function decodeEvent(rollout: Rollout, event: Readonly<Record<string, unknown>>): Event[] {
  switch (event.type) {
    case 'item_completed':
      return decodeItem(rollout, event.item);
    case 'token_count':
      return usage(event.info);
    case 'task_started':
    case 'turn_started':
      rollout.shown = [];
      rollout.isIdle = false;
      rollout.unanswered = undefined;
      return [{ type: 'turnStarted', turnId: readTurn(event).turn_id }];
    case 'task_complete':
    case 'turn_complete':
    case 'turn_aborted':
      rollout.reviewing = false;
      rollout.isIdle = true;
      return [...endScripts(rollout, event.type !== 'turn_aborted'), ...turnEnd(rollout, event)];
    case 'user_message':
      return promptEvent(rollout, event, 'event');
    case 'agent_message':
      return agentMessage(rollout, [readEvent(event).message], event, 'event');
    case 'agent_reasoning':
      return reasoning(rollout, [readEvent(event).text], 'event');
    case 'exec_command_begin':
      return beginCall(rollout, 'command', event);
    case 'exec_command_end':
      return endCall(rollout, 'command', event);
    case 'patch_apply_begin':
      return beginCall(rollout, 'patch', event);
    case 'patch_apply_end':
      return endCall(rollout, 'patch', event);
    case 'mcp_tool_call_begin':
      return beginCall(rollout, 'mcp', event);
    case 'mcp_tool_call_end':
      return endCall(rollout, 'mcp', event);
    case 'view_image_tool_call':
      return endCall(rollout, 'image', event);
    case 'sub_agent_activity':
      return endCall(rollout, 'activity', event);
    case 'web_search_end':
      return webSearch(rollout, event, 'event');
    case 'image_generation_end':
      return generatedImage(rollout, event);
    case 'plan_update':
      return todo(rollout, event, 'event');
    case 'context_compacted':
      return compaction(rollout, 'event');
    case 'entered_review_mode':
      return review(rollout, 'started', event, 'event');
    case 'exited_review_mode':
      return review(rollout, 'finished', event, 'event');
    case 'thread_settings_applied':
      return decodeSettings(event.thread_settings);
    default:
      return remark(rollout, event);
  }
}

function remark(rollout: Rollout, event: Readonly<Record<string, unknown>>): Event[] {
  const { message, thread_name: name, num_turns: turns = 1 } = readEvent(event);
  switch (event.type) {
    case 'error':
      rollout.unanswered = { error: readableError(message) };
      return [{ type: 'notice', level: 'error', text: readableError(message) }];
    case 'warning':
      return [{ type: 'notice', level: 'warning', text: message }];
    case 'stream_error':
      return [{ type: 'retrying', message: readableError(message) }];
    case 'thread_name_updated':
      return [{ type: 'session', info: { name } }];
    case 'thread_goal_updated': {
      // The goal is also recorded when only its use of tokens has changed.
      const notice = goalNotice(event.goal);
      const [before, now] = [rollout.goal, JSON.stringify(notice)];
      rollout.goal = now;
      return notice && now !== before ? [notice] : [];
    }
    case 'thread_rolled_back': {
      const text = `Rolled back the last ${turns === 1 ? 'turn' : `${turns} turns`}. Files were not restored.`;
      return [{ type: 'notice', level: 'info', text, rolledBackTurns: turns }];
    }
    default:
      return [];
  }
}

function turnEnd(rollout: Rollout, event: Readonly<Record<string, unknown>>): Event[] {
  const { turn_id: turnId, duration_ms: durationMs, error: stated, last_agent_message: answer } = readTurn(event);
  const ended = { type: 'turnEnded', turnId, durationMs } as const;
  if (event.type === 'turn_aborted') return [{ ...ended, outcome: 'interrupted' }];
  // Some releases record a fatal error as an event of its own, and some not at all.
  const unanswered = answer === '' ? rollout.unanswered : undefined;
  const error = stated
    ? readableError(typeof stated === 'string' ? stated : readEvent(stated).message)
    : unanswered?.error;
  if (error !== undefined) return [{ ...ended, outcome: 'failed', error }];
  const silence: Event[] = unanswered
    ? [{ type: 'notice', level: 'warning', text: 'The turn ended without a reply.' }]
    : [];
  return [...silence, { ...ended, outcome: 'completed' }];
}

function usage(info: unknown): Event[] {
  const { total_token_usage: total, last_token_usage: last, model_context_window: window } = readTokens(info);
  const tokens = tokenUsage(total);
  const used = readTotal(last).total_tokens;
  const context = used !== undefined && window ? { used, window } : undefined;
  return tokens ? [{ type: 'usage', usage: { context, ...tokens } }] : [];
}
