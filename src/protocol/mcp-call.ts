import { readableError } from './error-text.js';
import { anything, maybeText, reader, text } from './fields.js';
import type { CallStatus, McpItem } from './items.js';
import { compactJson, mcpContent, textParts } from './parts.js';

const readCall = reader({ server: text, tool: text, arguments: anything, result: anything, error: anything });
const readError = reader({ message: maybeText });
const readDynamic = reader({
  namespace: maybeText,
  contentItems: anything,
  content_items: anything,
  success: anything,
});

/** An MCP call, which exec streams and the app-server spell alike. */
export function mcpCall(id: string, status: CallStatus, raw: unknown, durationMs?: number): McpItem {
  const { server, tool, ...call } = readCall(raw);
  const { message } = readError(call.error);
  const [content, error] = [mcpContent(call.result), message && readableError(message)];
  return { kind: 'mcp', id, status, server, tool, arguments: compactJson(call.arguments), content, error, durationMs };
}

/** A call of a tool that another front end gave the thread. It reads as an MCP call does. */
export function dynamicCall(id: string, status: CallStatus, raw: unknown, durationMs?: number): McpItem {
  const { namespace: server = 'app', contentItems, content_items, success } = readDynamic(raw);
  const texts = textParts(contentItems ?? content_items);
  const content = status === 'running' ? undefined : texts.map((each) => ({ kind: 'text', text: each }) as const);
  return { ...mcpCall(id, success === false ? 'failed' : status, raw, durationMs), server, content };
}
