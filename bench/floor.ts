// The floor for any Node front end: app-server, but no React and no layout. It echoes keys and one thread's text.
import { type BareClient, connect, type Message, textInput } from '../test/support/app-server.js';

let draft = '';
let tail = '';
let turn = {};
let threadId: string | undefined;

process.stdin.setRawMode(true).setEncoding('utf8').on('data', onKeys);
write('› ');
const ready = start();

async function start(): Promise<BareClient> {
  const client = await connect({}, (_direction, message) => onMessage(message));
  const started = await client.request('thread/start', {});
  const prompt = process.argv[2];
  threadId = started?.thread?.id;
  write(`${started?.model}\n`);
  if (prompt) void client.request('turn/start', { threadId, input: textInput(prompt) });
  return client;
}

function onMessage({ method, params = {} }: Message): void {
  if (params.threadId !== threadId) return;
  if (method === 'turn/started') {
    turn = { threadId: params.threadId, turnId: params.turn?.id };
    write('\nWorking (esc to interrupt)\n');
  }
  if (method === 'item/agentMessage/delta') {
    tail = (tail + params.delta).slice(-40);
    write(params.delta ?? '');
  }
  if (method === 'item/completed' && params.item?.command) write(`Ran ${params.item.command}\n`);
  if (method === 'turn/completed') write(`\x1b[H\x1b[2J${tail}\n${params.turn?.status}\n› `);
}

async function onKeys(keys: string): Promise<unknown> {
  if (keys !== '\x1b' && keys !== '\r') {
    draft += keys.replace(/\x1b\[20[01]~/g, '');
    return write(`\n${draft}\n`);
  }
  const client = await ready;
  if (keys === '\x1b') return client.request('turn/interrupt', turn);
  const input = textInput(draft);
  draft = '';
  return client.request('turn/start', { threadId, input });
}

function write(text: string): void {
  process.stdout.write(text.replaceAll('\n', '\r\n'));
}
