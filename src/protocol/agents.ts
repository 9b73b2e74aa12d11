import { readableError } from './error-text.js';
import { anything, isObject, maybeText, reader, text } from './fields.js';
import type { AgentItem } from './items.js';
import { camelCase, textParts } from './parts.js';

type Agent = AgentItem['agents'][number];

const readState = reader({ status: maybeText, message: maybeText });
const readMail = reader({ author: text, content: anything });

const ACTIVITY_TOOLS = new Map([
  ['started', 'spawnAgent'],
  ['interacted', 'sendInput'],
  ['interrupted', 'interruptAgent'],
]);

/** Later releases report what a sub-agent did, where earlier ones report the call that made it do so. */
export function activityTool(kind: string): string {
  return ACTIVITY_TOOLS.get(kind) ?? kind;
}

/** A sub-agent's task name: `scout` for `/root/scout`. */
export function taskName(path: string | undefined): string | undefined {
  return path?.split('/').at(-1) || undefined;
}

/** The sub-agents that a call names or reports on, each once. */
export function agentList(threadIds: readonly string[], states: Readonly<Record<string, unknown>>): Agent[] {
  return [...new Set([...threadIds, ...Object.keys(states)])].map((threadId) => ({
    threadId,
    ...stateOf(states[threadId]),
  }));
}

/** What another agent sent to this one: its answer, its error, or a message. One that is encrypted gives nothing. */
export function agentReport(id: string, mail: unknown): AgentItem | undefined {
  const { author, content } = readMail(mail);
  const [header = '', ...body] = textParts(content).join('').split('Payload:\n');
  const payload = body.join('Payload:\n').trim();
  if (payload === '') return undefined;
  const isFinal = header.includes('FINAL_ANSWER');
  const error = isFinal ? /^Agent errored: (.*?)(?:\n\nThis agent's turn failed.*)?$/s.exec(payload)?.[1] : undefined;
  const state = error !== undefined ? 'errored' : isFinal ? 'completed' : 'running';
  const agent = { threadId: author, name: taskName(author), state, message: error ? readableError(error) : payload };
  return { kind: 'agent', id, status: error === undefined ? 'completed' : 'failed', tool: 'report', agents: [agent] };
}

/** A state is `{status, message}` or, in a rollout, a word or a word with the last message: `{"completed": "…"}`. */
function stateOf(raw: unknown): Pick<Agent, 'state' | 'message'> {
  const { status, message } = readState(raw);
  const [state, said] = status ? [status, message] : isObject(raw) ? (Object.entries(raw)[0] ?? []) : [raw];
  if (typeof state !== 'string') return {};
  return { state: camelCase(state), message: typeof said === 'string' ? said : undefined };
}
