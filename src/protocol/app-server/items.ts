import { classify } from '../../shell/classify.js';
import { scriptOf } from '../../shell/command.js';
import { activityTool, agentList, taskName } from '../agents.js';
import { anything, list, maybeNumber, maybeText, reader, table, text, texts } from '../fields.js';
import type { CallStatus, CommandItem, FileChange, Item, UserItem } from '../items.js';
import { dynamicCall, mcpCall } from '../mcp-call.js';
import { callStatus, commandStatus, searchDetail } from '../parts.js';
import { messageTraits } from '../questions.js';
import { HIDDEN_ITEMS } from './coverage.js';

const readHead = reader({ type: text, id: text, status: maybeText });
const readUser = reader({ clientId: maybeText, content: list });
const readInput = reader({ type: text, text, path: maybeText, url: maybeText });
const readProse = reader({ text, summary: texts, content: texts, review: text });
const readCommand = reader({
  command: text,
  processId: maybeText,
  source: text,
  aggregatedOutput: text,
  exitCode: maybeNumber,
  durationMs: maybeNumber,
});
const readPatch = reader({ changes: list });
const readChange = reader({ path: text, kind: anything, diff: maybeText });
const readChangeKind = reader({ type: text, move_path: maybeText });
const readDuration = reader({ durationMs: maybeNumber });
const readSearch = reader({ query: text, action: anything });
const readImage = reader({ path: maybeText, savedPath: maybeText, revisedPrompt: maybeText, failure: anything });
const readAgents = reader({
  tool: text,
  prompt: maybeText,
  model: maybeText,
  reasoningEffort: maybeText,
  receiverThreadIds: texts,
  agentsStates: table,
});
const readActivity = reader({
  kind: text,
  agentThreadId: text,
  agentPath: maybeText,
  model: maybeText,
  reasoningEffort: maybeText,
});
const readFailure = reader({ type: maybeText });

/** An item as it stands when it starts or (`isClosed`) completes. Undefined for the kinds that draw nothing. */
export function appServerItem(raw: unknown, isClosed: boolean, rawReasoning = false): Item | undefined {
  const { type, id, status: stated } = readHead(raw);
  const status: CallStatus = isClosed ? callStatus(stated ?? 'completed') : 'running';
  switch (type) {
    case 'userMessage':
      return userItem(id, raw);
    case 'agentMessage':
      return { kind: 'message', id, text: readProse(raw).text, ...messageTraits(raw) };
    case 'plan':
      return { kind: 'plan', id, text: readProse(raw).text };
    case 'reasoning': {
      const { summary, content } = readProse(raw);
      return {
        kind: 'reasoning',
        id,
        text: summary.join('\n\n'),
        raw: (rawReasoning && content.join('\n\n')) || undefined,
      };
    }
    case 'commandExecution':
      return commandItem(id, raw, isClosed, stated);
    case 'fileChange':
      return { kind: 'patch', id, status, changes: readPatch(raw).changes.map(fileChange) };
    case 'mcpToolCall':
      return mcpCall(id, status, raw, readDuration(raw).durationMs);
    case 'dynamicToolCall':
      return dynamicCall(id, status, raw, readDuration(raw).durationMs);
    case 'sleep':
      return { kind: 'sleep', id, status, plannedMs: readDuration(raw).durationMs };
    case 'webSearch': {
      const { query, action } = readSearch(raw);
      return { kind: 'webSearch', id, status, detail: searchDetail(query, action) };
    }
    case 'imageView':
      return { kind: 'image', id, status, action: 'view', path: readImage(raw).path };
    case 'imageGeneration': {
      const { savedPath: path, revisedPrompt: prompt, failure } = readImage(raw);
      const cause = readFailure(failure).type;
      const error = cause === 'usageLimitExceeded' ? 'The limit for generating images has been reached.' : cause;
      return { kind: 'image', id, status: error ? 'failed' : status, action: 'generate', path, prompt, error };
    }
    case 'collabAgentToolCall': {
      const { receiverThreadIds, agentsStates, reasoningEffort: effort, ...call } = readAgents(raw);
      const agents = agentList(receiverThreadIds, agentsStates);
      return { kind: 'agent', id, status, ...call, effort, agents };
    }
    case 'subAgentActivity': {
      const { kind, agentThreadId: threadId, agentPath, model, reasoningEffort: effort } = readActivity(raw);
      return {
        kind: 'agent',
        id,
        status,
        tool: activityTool(kind),
        model,
        effort,
        agents: [{ threadId, name: taskName(agentPath) }],
      };
    }
    case 'enteredReviewMode':
    case 'exitedReviewMode': {
      const phase = type === 'enteredReviewMode' ? 'started' : 'finished';
      return { kind: 'review', id: `${id}:${phase}`, phase, text: readProse(raw).review };
    }
    case 'contextCompaction':
      return { kind: 'compaction', id, status };
    default:
      return type === '' || HIDDEN_ITEMS.has(type) ? undefined : { kind: 'unknown', id, name: type };
  }
}

/** It goes by the id that its sender gave it, under which the sender may have shown it already. */
function userItem(id: string, raw: unknown): UserItem {
  const { clientId, content } = readUser(raw);
  const inputs = content.map(readInput);
  return {
    kind: 'user',
    id: clientId ?? id,
    text: inputs.flatMap((input) => (input.type === 'text' ? [input.text] : [])).join('\n'),
    images: inputs.flatMap((input) => (/image$/i.test(input.type) ? [input.path ?? input.url ?? ''] : [])),
  };
}

function commandItem(id: string, raw: unknown, isClosed: boolean, stated: string | undefined): CommandItem {
  const { command, source, aggregatedOutput: output, exitCode, ...facts } = readCommand(raw);
  const status = isClosed ? commandStatus(stated, exitCode, output) : 'running';
  return {
    kind: 'command',
    id,
    status,
    exitCode: status === 'declined' ? undefined : exitCode,
    command: scriptOf(command),
    actions: classify(command),
    output,
    byUser: source === 'userShell',
    ...facts,
  };
}

export function fileChange(raw: unknown): FileChange {
  const { path, kind, diff } = readChange(raw);
  const { type, move_path: movedTo } = readChangeKind(kind);
  const note = `\n\nMoved to: ${movedTo}`;
  return {
    kind: type === 'add' || type === 'delete' ? type : 'update',
    path,
    movedTo,
    diff: diff?.endsWith(note) ? diff.slice(0, -note.length) : diff,
  };
}
