import { unescape as unescapeUrl } from 'node:querystring';
import { readableError } from '../error-text.js';
import type { Event } from '../event.js';
import { anything, maybeNumber, maybeText, reader, table, text } from '../fields.js';
import type { CallItem, CommandItem, Item, McpItem, PatchItem } from '../items.js';
import { callStatus, commandStatus, compactJson, mcpContent } from '../parts.js';
import { activityItem, agentItem } from './agents.js';
import { maybeCommand, scriptItem } from './commands.js';
import { failureReason } from './output.js';
import { recordedChanges } from './patch.js';
import { endInScript } from './scripts.js';
import { end, isFirstCopy, newCall, type Rollout, start } from './state.js';

// An `…_end` event and the item that replaced it have nearly the same fields, so one function reads both.

type CallKind = 'command' | 'patch' | 'mcp' | 'image' | 'agent' | 'activity';

const KILLED = 137;

const readIds = reader({ call_id: text, id: text, event_id: text, source: text });
const readCommand = reader({
  command: maybeCommand,
  process_id: maybeText,
  source: text,
  status: maybeText,
  exit_code: maybeNumber,
  aggregated_output: maybeText,
  stdout: text,
  stderr: text,
  duration: anything,
});
const readPatch = reader({ changes: table, status: maybeText, success: anything, stderr: text });
const readMcp = reader({
  invocation: anything,
  status: maybeText,
  result: anything,
  error: anything,
  duration: anything,
});
const readInvocation = reader({ server: text, tool: text, arguments: anything });
const readOutcome = reader({ Ok: anything, Err: maybeText, isError: anything, message: maybeText });
const readDuration = reader({ secs: maybeNumber, nanos: maybeNumber });
const readPath = reader({ path: text });

export function beginCall(rollout: Rollout, kind: CallKind, event: unknown): Event[] {
  const { call_id, source } = readIds(event);
  const known = rollout.calls.get(call_id);
  if (known?.open || source === 'unified_exec_interaction') return [];
  // A command that the sandbox stopped may be run again, under the same id.
  const call = known && !known.ended ? known : newCall(rollout, call_id);
  return start(call, { ...itemOf(kind, call.id, event, undefined), status: 'running' });
}

export function endCall(rollout: Rollout, kind: CallKind, raw: unknown): Event[] {
  const { call_id, id, event_id, source } = readIds(raw);
  const callId = call_id || id || event_id;
  const known = rollout.calls.get(callId);
  // A look at a running command is reported as if it were one.
  if (known?.ended || source === 'unified_exec_interaction') return [];
  const item = unlessKilledOnExit(rollout, itemOf(kind, '', raw, known?.open));
  const call = known ?? newCall(rollout, callId);
  if (item.kind === 'command' && item.byUser) isFirstCopy(rollout, 'userCommand', item.command, 'event');
  const isNameless = item.kind === 'command' && item.command === '';
  if (isNameless) return [];
  const inScript = known || (item.kind === 'command' && item.byUser) ? undefined : endInScript(rollout, item);
  return inScript ? [...end(call, undefined), ...inScript] : end(call, { ...item, id: call.id });
}

/** As Codex exits it kills its background terminals, and records each as a failure. */
function unlessKilledOnExit({ isIdle }: Rollout, item: CallItem): CallItem {
  const wasKilled = isIdle && item.kind === 'command' && (item.exitCode === -1 || item.exitCode === KILLED);
  return wasKilled ? { ...item, status: 'interrupted', exitCode: undefined } : item;
}

function itemOf(kind: CallKind, id: string, raw: unknown, open: Item | undefined): CallItem {
  switch (kind) {
    case 'command':
      return commandItem(id, raw, open);
    case 'patch':
      return patchItem(id, raw, open);
    case 'mcp':
      return mcpItem(id, raw);
    case 'image':
      return { kind, id, status: 'completed', action: 'view', path: localPath(readPath(raw).path) };
    case 'agent':
      return agentItem(id, raw);
    case 'activity':
      return activityItem(id, raw);
  }
}

function commandItem(id: string, raw: unknown, open: Item | undefined): CommandItem {
  const { command = '', exit_code: exitCode, ...ended } = readCommand(raw);
  const status = commandStatus(ended.status, exitCode, ended.aggregated_output);
  return Object.assign({}, open?.kind === 'command' ? open : scriptItem(id, command), {
    status,
    output: ended.aggregated_output ?? ended.stdout + ended.stderr,
    exitCode: status === 'declined' ? undefined : exitCode,
    durationMs: status === 'declined' ? undefined : milliseconds(ended.duration),
    processId: ended.process_id,
    byUser: ended.source === 'user_shell',
  });
}

function patchItem(id: string, raw: unknown, open: Item | undefined): PatchItem {
  const { changes: recorded, status: stated, success, stderr } = readPatch(raw);
  const changes = recordedChanges(recorded);
  const bySuccess = success === undefined ? undefined : success === true ? 'completed' : 'failed';
  const known = changes.length === 0 && open?.kind === 'patch' ? open.changes : changes;
  const status = callStatus(stated ?? bySuccess);
  const error = status === 'completed' ? undefined : failureReason(stderr) || undefined;
  return { kind: 'patch', id, status, changes: known, error };
}

function mcpItem(id: string, raw: unknown): McpItem {
  const call = readMcp(raw);
  const { server, tool, arguments: args } = readInvocation(call.invocation ?? raw);
  const { Ok, Err } = readOutcome(call.result);
  const result = Err === undefined ? (Ok ?? call.result) : undefined;
  const error = Err ?? readOutcome(call.error).message;
  const failed = error !== undefined || readOutcome(result).isError === true;
  return {
    kind: 'mcp',
    id,
    status: failed ? 'failed' : callStatus(call.status ?? 'completed'),
    server,
    tool,
    arguments: compactJson(args),
    content: mcpContent(result),
    error: error && readableError(error),
    durationMs: milliseconds(call.duration),
  };
}

function milliseconds(duration: unknown): number | undefined {
  const { secs, nanos = 0 } = readDuration(duration);
  return secs === undefined ? undefined : secs * 1000 + Math.floor(nanos / 1e6);
}

/** Not `fileURLToPath`, which fails on an address from another system. */
function localPath(address: string): string {
  return address.startsWith('file://') ? unescapeUrl(address.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '')) : address;
}
