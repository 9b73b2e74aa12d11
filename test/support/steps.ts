/** What Codex sends to the model, as far as scripts look at it. */
export interface ModelRequest {
  readonly model: string;
  readonly input: readonly Record<string, unknown>[];
  readonly tools?: readonly { readonly name?: string }[];
  readonly text?: { readonly format?: unknown };
  readonly reasoning?: { readonly effort?: string };
}

export type ItemBody = Record<string, unknown>;

interface Pacing {
  /** Characters in a delta. */
  readonly chunk?: number;
  readonly everyMs?: number;
}

/** The item stays open until the gate of this name is opened. */
interface Held {
  readonly until?: string;
}

export interface TextOutput extends Pacing, Held {
  readonly kind: 'say' | 'think';
  readonly text: string;
  readonly phase?: 'commentary' | 'final_answer';
}

export interface ItemOutput extends Held {
  readonly kind: 'item';
  readonly body: (request: ModelRequest) => ItemBody;
}

export type Output =
  | TextOutput
  | ItemOutput
  | { readonly kind: 'gate'; readonly name: string }
  | { readonly kind: 'pause'; readonly ms: number }
  | { readonly kind: 'httpError'; readonly status: number; readonly message: string }
  | { readonly kind: 'drop' };

/** One response of the model. */
export type Step = readonly Output[];

/** The Nth step answers the Nth request; or a function picks the step. */
export type Script = readonly Step[] | ((request: ModelRequest, index: number) => Step);

export function say(text: string, options?: Omit<TextOutput, 'kind' | 'text'>): Output {
  return { kind: 'say', text, ...options };
}

export function think(text: string, options?: Pacing & Held): Output {
  return { kind: 'think', text, ...options };
}

/** Holds the response until `model.open(name)`. */
export function gate(name: string): Output {
  return { kind: 'gate', name };
}

/** For the demo and benchmarks. Tests use `gate`. */
export function pause(ms: number): Output {
  return { kind: 'pause', ms };
}

export function item(body: ItemBody | ItemOutput['body'], options?: Held): Output {
  return { kind: 'item', body: typeof body === 'function' ? body : () => body, ...options };
}

export function call(name: string, args: object, more?: ItemBody): Output {
  return item({ ...callBody(name, args), ...more });
}

/** Runs a command through whichever shell tool this Codex offers. */
export function run(cmd: string, more?: object): Output {
  return item((request) =>
    request.tools?.some((tool) => tool.name === 'shell_command')
      ? callBody('shell_command', { command: cmd, login: false, timeout_ms: 120_000, ...more })
      : callBody('exec_command', { cmd, login: false, yield_time_ms: 30_000, ...more }),
  );
}

/** Types into the newest background terminal; with no characters, only waits for it. */
export function writeStdin(chars: string, yieldMs: number): Output {
  return item((request) => {
    const newest = [...JSON.stringify(request.input).matchAll(/session ID (\d+)/g)].at(-1);
    return callBody('write_stdin', { session_id: Number(newest?.[1]), chars, yield_time_ms: yieldMs });
  });
}

export function patch(body: string): Output {
  return item({ type: 'custom_tool_call', name: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch\n` });
}

/** Calls a tool of the server that `mcpConfig` sets up. */
export function mcp(tool: 'lookup' | 'broken', query: string): Output {
  return call(tool, { query }, { namespace: 'mcp__docs' });
}

export function httpError(status: number, message: string): Output {
  return { kind: 'httpError', status, message };
}

export function dropStream(): Output {
  return { kind: 'drop' };
}

/** What the person has said so far, without the context that Codex adds in their name. */
export function promptsIn(request: ModelRequest): string[] {
  return request.input
    .filter((entry) => entry.role === 'user')
    .flatMap((entry) => entry.content as { text?: string }[])
    .flatMap(({ text }) => (text === undefined || /^(<\/?[a-z_]+[ >]|# AGENTS\.md)/.test(text) ? [] : [text]));
}

function callBody(name: string, args: object): ItemBody {
  return { type: 'function_call', name, arguments: JSON.stringify(args) };
}
