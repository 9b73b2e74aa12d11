import { classify } from '../../shell/classify.js';
import { argvOf, posixScript, scriptOf } from '../../shell/command.js';
import { agentList } from '../agents.js';
import { anything, list, maybeNumber, maybeText, reader, table, text, texts } from '../fields.js';
import type { CallStatus, CommandItem, FileChange, Item, TodoItem } from '../items.js';
import { mcpCall } from '../mcp-call.js';
import { callStatus, camelCase, commandStatus, searchDetail } from '../parts.js';

const readText = reader({ text, phase: text });
const readCommand = reader({ command: text, aggregated_output: text, exit_code: maybeNumber, status: maybeText });
const readPatch = reader({ changes: list, status: maybeText });
const readChange = reader({ path: text, kind: text, diff: maybeText });
const readMcp = reader({ status: maybeText });
const readSearch = reader({ query: text, action: anything });
const readAgents = reader({
  tool: text,
  prompt: maybeText,
  receiver_thread_ids: texts,
  agents_states: table,
  status: maybeText,
});
const readTodo = reader({ items: list });
const readStep = reader({ text, completed: anything });

/** An item other than a command, as it stands when it starts, changes or (`isClosed`) completes. */
export function execItem(type: string, id: string, raw: unknown, isClosed: boolean): Item {
  const statusOf = (status: string | undefined): CallStatus => (isClosed ? callStatus(status) : 'running');
  switch (type) {
    case 'agent_message':
    case 'assistant_message': {
      const message = readText(raw);
      return { kind: 'message', id, text: message.text, commentary: message.phase === 'commentary' };
    }
    case 'reasoning':
    case 'plan':
      return { kind: type, id, text: readText(raw).text };
    case 'file_change': {
      const { changes, status } = readPatch(raw);
      return { kind: 'patch', id, status: statusOf(status), changes: changes.map(fileChange) };
    }
    case 'mcp_tool_call':
      return mcpCall(id, statusOf(readMcp(raw).status), raw);
    case 'web_search': {
      const { query, action } = readSearch(raw);
      return { kind: 'webSearch', id, status: statusOf('completed'), detail: searchDetail(query, action) };
    }
    case 'collab_tool_call': {
      const call = readAgents(raw);
      const agents = agentList(call.receiver_thread_ids, call.agents_states);
      return {
        kind: 'agent',
        id,
        status: statusOf(call.status),
        tool: camelCase(call.tool),
        prompt: call.prompt,
        agents,
      };
    }
    default:
      return { kind: 'unknown', id, name: type };
  }
}

export function todoSteps(raw: unknown): TodoItem['steps'] {
  return readTodo(raw)
    .items.map(readStep)
    .map((step) => ({ text: step.text, state: step.completed === true ? 'done' : 'pending' }));
}

/** A command's text does not change, so it is taken apart only when there is no `open` item to take it from. */
export function commandItem(id: string, raw: unknown, isClosed: boolean, open?: CommandItem): CommandItem {
  const { command: line, aggregated_output: output, exit_code: exitCode, status: stated } = readCommand(raw);
  const argv = open ? [] : argvOf(line);
  const command = open?.command ?? posixScript(argv) ?? scriptOf(line);
  const status = isClosed ? commandStatus(stated, exitCode, output) : 'running';
  return {
    kind: 'command',
    id,
    status,
    command,
    actions: open?.actions ?? classify(argv),
    output,
    exitCode: status === 'declined' ? undefined : exitCode,
  };
}

function fileChange(raw: unknown): FileChange {
  const { path, kind, diff } = readChange(raw);
  return { kind: kind === 'add' || kind === 'delete' ? kind : 'update', path, diff };
}
