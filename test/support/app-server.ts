import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** A JSON-RPC message, as far as the recorder and the benchmark's floor look at it. */
export interface Message {
  readonly id?: number | string;
  readonly method?: string;
  readonly params?: {
    readonly threadId?: string;
    readonly turn?: { readonly id: string; readonly status: string };
    readonly item?: { readonly type: string; readonly command?: string };
    readonly delta?: string;
  };
  readonly result?: Result;
}

interface Result {
  readonly thread?: { readonly id: string };
  readonly model?: string;
}

/** The least that a client needs of `codex app-server`. It shares no code with the product that it is held against. */
export interface BareClient {
  request(method: string, params: object): Promise<Result | undefined>;
  send(message: object): void;
  close(): Promise<unknown>;
}

export async function connect(
  place: { cwd?: string; env?: Record<string, string> },
  onMessage: (direction: 'in' | 'out', message: Message) => void,
): Promise<BareClient> {
  const child = spawn('codex', ['app-server'], { cwd: place.cwd, env: place.env, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  const waiting: ((result: Result | undefined) => void)[] = [];
  const client: BareClient = {
    request: (method, params) => new Promise((resolve) => client.send({ id: waiting.push(resolve), method, params })),
    send(message) {
      onMessage('out', message);
      child.stdin.write(`${JSON.stringify(message)}\n`);
    },
    close() {
      child.stdin.end();
      return exited;
    },
  };
  createInterface({ input: child.stdout }).on('line', (line) => {
    const message: Message = JSON.parse(line);
    onMessage('in', message);
    if (!message.method) waiting[Number(message.id) - 1]?.(message.result);
  });
  const clientInfo = { name: 'bare-client', version: '1.0.0' };
  await client.request('initialize', { clientInfo, capabilities: { experimentalApi: true } });
  client.send({ method: 'initialized' });
  return client;
}

export function textInput(text: string): object[] {
  return [{ type: 'text', text, text_elements: [] }];
}
