import { EventEmitter, once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ItemOutput, type ModelRequest, type Script, type Step, say, type TextOutput } from './steps.js';

/** A scripted Responses API on loopback. As a proxy it refuses everything. */
export interface Model {
  readonly url: string;
  /** What Codex has sent, in order. */
  readonly requests: readonly ModelRequest[];
  readonly titleRequests: readonly ModelRequest[];
  /** Lets responses through the gate of this name, now and later. */
  open(gate: string): void;
  /** Resolves once a response has come to the gate. */
  reached(gate: string): Promise<void>;
  close(): void;
}

interface Reply {
  readonly request: ModelRequest;
  readonly response: http.ServerResponse;
  send(type: string, body: object): void;
  pass(gate: string | undefined): Promise<void>;
}

const USAGE = {
  input_tokens: 1200,
  input_tokens_details: { cached_tokens: 200 },
  output_tokens: 80,
  total_tokens: 1280,
};

export async function startModel(script: Script, reviews: readonly Step[] = [], title: Step = []): Promise<Model> {
  const requests: ModelRequest[] = [];
  const titleRequests: ModelRequest[] = [];
  const unusedReviews = [...reviews];
  const opened = createLatches();
  const reached = createLatches();

  async function pass(gate: string | undefined): Promise<void> {
    if (gate === undefined) return;
    reached.set(gate);
    await opened.wait(gate);
  }

  const server = http.createServer(async (incoming, response) => {
    if (incoming.method !== 'POST' || incoming.url !== '/v1/responses') return void response.writeHead(404).end();
    const request = (await json(incoming).catch(() => undefined)) as ModelRequest | undefined;
    if (!request) return void response.destroy();
    const send: Reply['send'] = (type, body) =>
      void response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...body })}\n\n`);
    const reply = { request, response, send, pass };
    // Side requests (reviews, thread titles) ask for structured output and take no step.
    if (request.text?.format?.schema?.properties?.outcome) return answer(unusedReviews.shift() ?? [], 'review', reply);
    if (request.text?.format) return answer(title, `title${titleRequests.push(request)}`, reply);
    const index = requests.push(request) - 1;
    const step = typeof script === 'function' ? script(request, index) : script[index];
    await answer(step ?? [say('The script has ended.')], String(index), reply);
  });
  server.on('connect', (_request, socket) => socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    titleRequests,
    open: opened.set,
    reached: reached.wait,
    close: () => server.close().closeAllConnections(),
  };
}

function createLatches(): { set(name: string): void; wait(name: string): Promise<void> } {
  const names = new Set<string>();
  const changes = new EventEmitter().setMaxListeners(0);
  return {
    set: (name) => void changes.emit('set', names.add(name)),
    async wait(name) {
      while (!names.has(name)) await once(changes, 'set');
    },
  };
}

async function answer(step: Step, stepId: string, reply: Reply): Promise<void> {
  const { response, send } = reply;
  const refusal = step.find((output) => output.kind === 'httpError');
  if (refusal)
    return void response.writeHead(refusal.status).end(JSON.stringify({ error: { message: refusal.message } }));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('response.created', { response: { id: `resp_${stepId}` } });
  for (const [index, output] of step.entries()) {
    const id = `${stepId}_${index}`;
    if (output.kind === 'drop') return void response.end();
    if (output.kind === 'gate') await reply.pass(output.name);
    if (output.kind === 'pause') await sleep(output.ms, undefined, { ref: false });
    if (output.kind === 'item') await sendItem(output, id, reply);
    if (output.kind === 'think') await sendReasoning(output, id, reply);
    if (output.kind === 'say') await sendMessage(output, id, reply);
  }
  send('response.completed', { response: { id: `resp_${stepId}`, usage: USAGE } });
  response.end();
}

async function sendItem(output: ItemOutput, id: string, { request, send, pass }: Reply): Promise<void> {
  const body = output.body(request);
  if (body.type === 'web_search_call') {
    send('response.output_item.added', { item: { type: body.type, id: body.id, status: 'in_progress' } });
  }
  await pass(output.until);
  send('response.output_item.done', { item: { call_id: `call_${id}`, ...body } });
}

async function sendReasoning(output: TextOutput, id: string, reply: Reply): Promise<void> {
  const item = { type: 'reasoning', id: `rs_${id}` };
  const part = { item_id: item.id, summary_index: 0 };
  reply.send('response.output_item.added', { item: { ...item, summary: [] } });
  reply.send('response.reasoning_summary_part.added', part);
  await sendDeltas(output, 'response.reasoning_summary_text.delta', part, reply);
  reply.send('response.output_item.done', {
    item: { ...item, summary: [{ type: 'summary_text', text: output.text }] },
  });
}

async function sendMessage(output: TextOutput, id: string, reply: Reply): Promise<void> {
  const item = { type: 'message', role: 'assistant', id: `msg_${id}`, phase: output.phase ?? 'final_answer' };
  reply.send('response.output_item.added', { item: { ...item, content: [] } });
  await sendDeltas(output, 'response.output_text.delta', { item_id: item.id }, reply);
  reply.send('response.output_item.done', { item: { ...item, content: [{ type: 'output_text', text: output.text }] } });
}

async function sendDeltas(output: TextOutput, type: string, part: object, reply: Reply): Promise<void> {
  const { text, chunk = 24, everyMs } = output;
  const characters = [...text];
  for (let at = 0; at < characters.length && !reply.response.destroyed; at += chunk) {
    reply.send(type, { ...part, delta: characters.slice(at, at + chunk).join('') });
    if (everyMs) await sleep(everyMs);
  }
  await reply.pass(output.until);
}
