import { activityTool, agentList, taskName } from '../agents.js';
import { anything, isObject, list, maybeText, parseJson, reader, table, text, texts } from '../fields.js';
import type { AgentItem } from '../items.js';
import { callStatus, camelCase } from '../parts.js';
import type { ToolResult } from './output.js';

const details = { prompt: maybeText, model: maybeText, reasoning_effort: maybeText };
const readRequest = reader({
  ...details,
  message: maybeText,
  id: maybeText,
  target: maybeText,
  task_name: maybeText,
  ids: texts,
  targets: texts,
});
const readResult = reader({ agent_id: maybeText, task_name: maybeText, nickname: maybeText, status: anything });
const readItem = reader({
  ...details,
  tool: text,
  status: maybeText,
  receiver_thread_ids: texts,
  receiver_agents: list,
  agents_states: table,
});
const readAgent = reader({ thread_id: text, agent_nickname: maybeText });
const readActivity = reader({
  kind: text,
  agent_thread_id: text,
  agent_path: maybeText,
  model: maybeText,
  reasoning_effort: maybeText,
});

const AGENT_TOOL =
  /^(?:(?:spawn|resume|close|wait|interrupt)_agent|wait|send_input|send_message|followup_task|list_agents)$/;

export function agentRequest(id: string, name: string, args: unknown): AgentItem | undefined {
  if (!AGENT_TOOL.test(name)) return undefined;
  const { message, prompt, model, reasoning_effort: effort, ids, targets, ...one } = readRequest(args);
  const agents = [one.target ?? one.id ?? one.task_name ?? [], ids, targets].flat().map(namedAgent);
  const tool = name === 'wait_agent' ? 'wait' : camelCase(name);
  return { kind: 'agent', id, status: 'running', tool, prompt: message ?? prompt, model, effort, agents };
}

export function agentResult(open: AgentItem, { status, output }: ToolResult): AgentItem {
  const json = parseJson(output);
  const { agent_id, task_name, nickname: name, status: states } = readResult(json);
  const threadId = agent_id ?? task_name;
  if (threadId !== undefined) return { ...open, status, agents: [{ threadId, name: taskName(task_name) ?? name }] };
  const agents = open.tool === 'wait' && isObject(states) ? agentList([], states) : [];
  // These tools answer in JSON or with nothing, and complain in words.
  const complained = status === 'completed' && json === undefined && output !== '';
  const error = complained || status === 'failed' ? output : undefined;
  return { ...open, status: complained ? 'failed' : status, error, agents: agents.length > 0 ? agents : open.agents };
}

export function agentItem(id: string, raw: unknown): AgentItem {
  const { tool, status, prompt, model, reasoning_effort: effort, ...call } = readItem(raw);
  const names = new Map(call.receiver_agents.map(readAgent).map((agent) => [agent.thread_id, agent.agent_nickname]));
  const agents = agentList(call.receiver_thread_ids, call.agents_states).map((agent) => ({
    ...agent,
    name: names.get(agent.threadId),
  }));
  return { kind: 'agent', id, status: callStatus(status), tool: camelCase(tool), prompt, model, effort, agents };
}

export function activityItem(id: string, raw: unknown): AgentItem {
  const { kind, agent_thread_id: threadId, agent_path: path, model, reasoning_effort: effort } = readActivity(raw);
  return {
    kind: 'agent',
    id,
    status: 'completed',
    tool: activityTool(kind),
    model,
    effort,
    agents: [{ threadId, name: taskName(path) }],
  };
}

/** The model names an agent by its thread id or by its path. */
function namedAgent(target: string): AgentItem['agents'][number] {
  return { threadId: target, name: /^[\da-f-]{36}$/.test(target) ? undefined : taskName(target) };
}
