import type { Usage } from './event.js';
import { anything, isObject, list, maybeNumber, maybeText, reader, text, texts } from './fields.js';
import type { CallStatus, McpContent, TodoItem } from './items.js';

/** Codex's word for the state of a call, in either spelling. A word that we do not know claims no result. */
export function callStatus(status: string | undefined): CallStatus {
  switch (status) {
    case 'in_progress':
    case 'inProgress':
      return 'running';
    case 'completed':
    case 'failed':
    case 'declined':
    case 'interrupted':
      return status;
    default:
      return 'unfinished';
  }
}

const NETWORK_REFUSAL = /(?:Network access (?:to .* )?was (?:blocked|denied|rejected).*|rejected by user)\s*$/;

/** The state of a command that Codex has closed. Without an exit code it did not complete, whatever Codex calls it. */
export function commandStatus(status: string | undefined, exitCode: number | undefined, output = ''): CallStatus {
  // Codex ends a command whose use of the network was refused, and calls that a failure.
  if (exitCode === -1 && NETWORK_REFUSAL.test(output.slice(-1000))) return 'declined';
  const stated = callStatus(status);
  if (stated === 'failed' || stated === 'declined' || stated === 'interrupted') return stated;
  if (exitCode === undefined) return 'unfinished';
  return exitCode === 0 ? 'completed' : 'failed';
}

const readResult = reader({ content: list, structuredContent: anything, structured_content: anything });
const readBlock = reader({ type: text, text, uri: text, resource: anything });

/** The blocks of an MCP tool's result, or undefined if there is no result. */
export function mcpContent(result: unknown): McpContent[] | undefined {
  if (!isObject(result)) return undefined;
  const { content, structuredContent, structured_content } = readResult(result);
  const structured = structuredContent ?? structured_content;
  return content.length === 0 && structured ? [{ kind: 'text', text: compactJson(structured) }] : content.map(mcpBlock);
}

function mcpBlock(value: unknown): McpContent {
  const block = readBlock(value);
  if (block.type === 'image' || block.type === 'audio') return { kind: block.type };
  if (block.type === 'resource') return { kind: 'resource', uri: readBlock(block.resource).uri };
  if (block.type === 'resource_link') return { kind: 'link', uri: block.uri };
  return { kind: 'text', text: block.type === 'text' ? block.text : compactJson(value) };
}

/** A value as JSON on one line. Empty for none. */
export function compactJson(value: unknown): string {
  try {
    return value === undefined || value === null ? '' : JSON.stringify(value);
  } catch {
    // JSON.parse accepts deeper nesting than JSON.stringify can write.
    return '…';
  }
}

const readAction = reader({ query: text, queries: texts, url: text, pattern: maybeText });

/** What a web search looked for or opened. */
export function searchDetail(query: string | null | undefined, action: unknown): string {
  const { query: single, queries, url, pattern } = readAction(action);
  if (pattern) return url ? `'${pattern}' in ${url}` : `'${pattern}'`;
  const first = queries[0] && queries.length > 1 ? `${queries[0]} ...` : queries[0];
  return single || first || url || query || '';
}

const readTokens = reader({
  input_tokens: maybeNumber,
  cached_input_tokens: maybeNumber,
  output_tokens: maybeNumber,
  reasoning_output_tokens: maybeNumber,
});

/** Token counts as exec streams and rollouts spell them. */
export function tokenUsage(tokens: unknown): Usage | undefined {
  const { input_tokens: input, output_tokens: output, ...parts } = readTokens(tokens);
  if (input === undefined || output === undefined) return undefined;
  return { input, cachedInput: parts.cached_input_tokens ?? 0, output, reasoning: parts.reasoning_output_tokens };
}

const readPlan = reader({ explanation: maybeText, plan: list });
const readStep = reader({ step: text, status: text });

/** The checklist in a plan update. */
export function todoItem(id: string, update: unknown): TodoItem {
  const { explanation: note, plan } = readPlan(update);
  const steps = plan.map(readStep).map(({ step, status }): TodoItem['steps'][number] => ({
    text: step,
    state: status === 'completed' ? 'done' : callStatus(status) === 'running' ? 'doing' : 'pending',
  }));
  return { kind: 'todo', id, note, steps };
}

const readPart = reader({ text: maybeText });

/** The texts in a message's content or a tool's output, which is a string or a list of parts. */
export function textParts(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return Array.isArray(content) ? content.flatMap((part) => readPart(part).text ?? []) : [];
}

export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
