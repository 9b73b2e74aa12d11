// A minimal stdio MCP server for Codex to call: `lookup` answers, `broken` fails. The query `ask me` opens a form.
import { execFileSync } from 'node:child_process';
import { createInterface } from 'node:readline';

interface Params {
  readonly protocolVersion?: string;
  readonly name?: string;
  readonly arguments?: { readonly query?: string };
}

const FORM = {
  message: 'Which topic?',
  requestedSchema: { type: 'object', properties: { topic: { type: 'string' } } },
};
const seconds = process.argv[2] ?? '0';

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (id === undefined) continue;
  // The form's request has the id of the call that it holds up.
  if (!method) send({ id, result: callTool({ arguments: { query: result?.content?.topic } }) });
  else if (params?.arguments?.query === 'ask me') send({ id, method: 'elicitation/create', params: FORM });
  else {
    const reply = answer(method, params);
    send(reply ? { id, result: reply } : { id, error: { code: -32601, message: 'no such method' } });
  }
}

function send(message: object): void {
  console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
}

function answer(method: string, params: Params): object | undefined {
  if (method === 'tools/list') return { tools: ['lookup', 'broken'].map(describeTool) };
  if (method === 'tools/call') return callTool(params);
  if (method !== 'initialize') return undefined;
  const serverInfo = { name: 'docs', version: '1.0.0' };
  return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
}

function describeTool(name: string): object {
  const inputSchema = { type: 'object', properties: { query: { type: 'string' } } };
  return { name, description: name, annotations: { readOnlyHint: true }, inputSchema };
}

function callTool({ name, arguments: args }: Params): object {
  if (seconds !== '0') execFileSync('sleep', [seconds]);
  const isError = name === 'broken';
  const text = isError ? 'index is offline' : `Found 2 pages about ${args?.query}\nstyles.md\nlayout.md`;
  return { isError, content: [{ type: 'text', text }] };
}
