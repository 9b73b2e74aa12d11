import { readableError } from './error-text.js';
import { anything, maybeText, reader, text } from './fields.js';
import type { CallStatus, McpItem } from './items.js';
import { compactJson, mcpContent } from './parts.js';

const readCall = reader({ server: text, tool: text, arguments: anything, result: anything, error: anything });
const readError = reader({ message: maybeText });

/** An MCP call, which exec streams and the app-server spell alike. */
export function mcpCall(id: string, status: CallStatus, raw: unknown, durationMs?: number): McpItem {
  const { server, tool, ...call } = readCall(raw);
  const { message } = readError(call.error);
  const [content, error] = [mcpContent(call.result), message && readableError(message)];
  return { kind: 'mcp', id, status, server, tool, arguments: compactJson(call.arguments), content, error, durationMs };
}
