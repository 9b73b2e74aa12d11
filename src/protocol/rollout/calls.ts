import * as z from 'zod/mini';
import type { Event } from '../event.js';
import { anything, isObject, maybe, maybeText, parseJson, reader, text } from '../fields.js';
import type { CommandItem, Item } from '../items.js';
import { todo } from './items.js';
import { textParts } from './messages.js';
import { readOutput, type ToolResult, withResult } from './output.js';
import { endScript, startScript } from './scripts.js';
import { type Call, end, newCall, type Rollout, remember, start } from './state.js';
import { answeredItem, answeredQuestions, requestedItem } from './tools.js';

const readCall = reader({
  call_id: text,
  id: text,
  name: text,
  namespace: text,
  arguments: anything,
  input: maybeText,
  action: anything,
});
const readAnswer = reader({ call_id: text, output: anything });
const terminalId = maybe(z.union([z.string(), z.number()]));
const readPoll = reader({ session_id: terminalId, cell_id: terminalId, chars: text });

/** Tools for which Codex draws nothing, or nothing at their end. */
const SILENT_TOOL = /^(?:update_plan|sleep|tool_search|write_stdin|wait)$/;

/** The model's request to use a tool: the only record of a call's start. */
export function decodeCall(rollout: Rollout, payload: unknown): Event[] {
  const raw = readCall(payload);
  const callId = raw.call_id || raw.id;
  const tool = raw.namespace.startsWith('mcp__') ? mcpName(raw.namespace, raw.name) : raw.name || 'local_shell';
  const args =
    raw.input ?? raw.action ?? (typeof raw.arguments === 'string' ? parseJson(raw.arguments) : raw.arguments);
  // Early releases wrote a call's events before the call.
  const known = rollout.calls.get(callId);
  const call = known && !known.request ? known : newCall(rollout, callId);
  call.request = { tool, args: call.ended ? undefined : args };
  rollout.unanswered = undefined;
  if (call.ended || call.open) return [];
  if (tool === 'update_plan') return todo(rollout, args, 'response');
  if (tool === 'exec' && typeof args === 'string') return startScript(rollout, call, args);
  const poll = pollOf(call);
  if (poll) return [{ type: 'terminalInput', ...poll }];
  const item = requestedItem(call.id, tool, args);
  return item ? start(call, item) : [];
}

/** What the model was told. It ends the call only if no event has, as those know more. */
export function decodeOutput(rollout: Rollout, payload: unknown): Event[] {
  const { call_id, output } = readAnswer(payload);
  const call = rollout.calls.get(call_id);
  if (!call || call.ended) return [];
  const result = readOutput(outputText(output));
  const poll = pollOf(call);
  if (poll) return [...continueTerminal(rollout, poll.processId, result), ...end(call, undefined)];
  if (call.request?.tool === 'exec' && result.status !== 'running') return endScript(rollout, call, result);
  if (result.status === 'running' && result.processId !== undefined) {
    remember(rollout.terminals, result.processId, call);
    return [{ type: 'backgrounded', id: call.id, processId: result.processId, output: result.output }];
  }
  return end(call, call.open ? answeredItem(call.open, result) : unstartedItem(call, result));
}

function mcpName(namespace: string, name: string): string {
  return `${namespace.replace(/__$/, '')}__${name}`;
}

/** Early releases wrap the text in an object, and later ones send the header as a part of its own. */
function outputText(output: unknown): string {
  const parts = textParts(isObject(output) ? output.content : output);
  return parts.map((part, index) => (index === parts.length - 1 || part.endsWith('\n') ? part : `${part}\n`)).join('');
}

/** `write_stdin` looks at a command that is still running, and `wait` at a script. */
function pollOf({ request }: Call): { processId: string; text: string } | undefined {
  if (request?.tool !== 'write_stdin' && request?.tool !== 'wait') return undefined;
  const { session_id, cell_id, chars } = readPoll(request.args);
  const id = session_id ?? cell_id;
  return id === undefined ? undefined : { processId: String(id), text: chars };
}

function continueTerminal(rollout: Rollout, processId: string, result: ToolResult): Event[] {
  const terminal = rollout.terminals.get(processId);
  const open: CommandItem | undefined = terminal?.open?.kind === 'command' ? terminal.open : undefined;
  // A poll that was cut short or refused says nothing of the command.
  const isNews = result.status === 'running' || result.exitCode !== undefined || result.isScript;
  if (!terminal || !open || !isNews) return [];
  const delta: Event = { type: 'delta', id: open.id, of: 'command', text: result.output };
  if (result.status === 'running') return [delta];
  rollout.terminals.delete(processId);
  // The time is the poll's, and the output has all gone out as deltas.
  const last = { ...result, output: '', durationMs: undefined };
  return [delta, ...(result.isScript ? endScript(rollout, terminal, last) : end(terminal, withResult(open, last)))];
}

function unstartedItem({ id, request }: Call, { status, output }: ToolResult): Item | undefined {
  if (!request || status === 'declined' || SILENT_TOOL.test(request.tool)) return undefined;
  if (request.tool === 'request_user_input') return answeredQuestions(id, request.args, output);
  return { kind: 'unknown', id, name: request.tool };
}
