import type { Event } from '../event.js';
import { goalToolNotice } from '../goals.js';
import type { CommandItem, Item } from '../items.js';
import { readToolCall, readToolOutput, toolOutputText } from '../tool-calls.js';
import { todo } from './items.js';
import { readOutput, type ToolResult, withResult } from './output.js';
import { answerScript, startScript } from './scripts.js';
import { type Call, end, newCall, type Rollout, remember, start } from './state.js';
import { answeredItem, answeredQuestions, pollOf, requestedItem } from './tools.js';

/** Tools that show in some other way, or change nothing that a reader would want to know of. */
const SILENT_TOOL =
  /^(?:update_plan|tool_search|write_stdin|wait|exec|\w+_goal|curr_time|request_user_input_async|send_message_to_user_async)$/;

/** The model's request to use a tool: the only record of a call's start. */
export function decodeCall(rollout: Rollout, payload: unknown): Event[] {
  const { callId, tool, args } = readToolCall(payload);
  // Early releases wrote a call's events before the call.
  const known = rollout.calls.get(callId);
  const call = known && !known.request ? known : newCall(rollout, callId);
  call.request = { tool, args: call.ended ? undefined : args };
  rollout.unanswered = undefined;
  if (call.ended || call.open) return [];
  if (tool === 'update_plan') return todo(rollout, args, 'response');
  if (tool === 'exec' && typeof args === 'string') return startScript(rollout, callId, args);
  if (tool === 'wait') rollout.scripts.wait(callId, pollOf(args)?.processId);
  const poll = terminalPoll(call);
  if (poll) return [{ type: 'terminalInput', ...poll }];
  if (tool === 'wait' && pollOf(args)) return [];
  const item = requestedItem(call.id, tool, args);
  return item ? start(call, item) : [];
}

/** What the model was told. It ends the call only if no event has, as those know more. */
export function decodeOutput(rollout: Rollout, payload: unknown): Event[] {
  const { callId, output } = readToolOutput(payload);
  const call = rollout.calls.get(callId);
  if (rollout.scripts.awaitedBy(callId)) {
    if (call) end(call, undefined);
    return answerScript(rollout, callId, output, (processId, result) => continueTerminal(rollout, processId, result));
  }
  if (!call || call.ended) return [];
  const result = readOutput(toolOutputText(output));
  const poll = terminalPoll(call);
  if (poll) return [...continueTerminal(rollout, poll.processId, result), ...end(call, undefined)];
  const goal = result.output.startsWith('{') && call.request && goalToolNotice(call.request.tool, call.request.args);
  if (goal) return [goal, ...end(call, undefined)];
  if (result.status === 'running' && result.processId !== undefined) {
    remember(rollout.terminals, result.processId, call);
    return [{ type: 'backgrounded', id: call.id, processId: result.processId, output: result.output }];
  }
  return end(call, call.open ? answeredItem(call.open, result) : unstartedItem(call, result));
}

function terminalPoll({ request }: Call): ReturnType<typeof pollOf> {
  return request?.tool === 'write_stdin' ? pollOf(request.args) : undefined;
}

function continueTerminal(rollout: Rollout, processId: string, result: ToolResult): Event[] {
  const terminal = rollout.terminals.get(processId);
  const open: CommandItem | undefined = terminal?.open?.kind === 'command' ? terminal.open : undefined;
  // A poll that was cut short or refused says nothing of the command.
  const isNews = result.status === 'running' || result.exitCode !== undefined;
  if (!terminal || !open || !isNews) return [];
  const delta: Event = { type: 'delta', id: open.id, of: 'command', text: result.output };
  if (result.status === 'running') return [delta];
  rollout.terminals.delete(processId);
  // The time is the poll's, and the output has all gone out as deltas.
  const last = { ...result, output: '', durationMs: undefined };
  return [delta, ...end(terminal, withResult(open, last))];
}

function unstartedItem({ id, request }: Call, { status, output }: ToolResult): Item | undefined {
  if (!request || status === 'declined' || SILENT_TOOL.test(request.tool)) return undefined;
  if (request.tool === 'request_user_input') return answeredQuestions(id, request.args, output);
  return { kind: 'unknown', id, name: request.tool };
}
