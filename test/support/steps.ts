/** What Codex sends to the model, as far as scripts look at it. */
export interface ModelRequest {
  readonly model: string;
  readonly input: readonly Record<string, unknown>[];
  readonly tools?: readonly { readonly name?: string }[];
  readonly text?: { readonly format?: { readonly schema?: { readonly properties?: Record<string, unknown> } } };
  readonly reasoning?: { readonly effort?: string; readonly summary?: string };
  readonly service_tier?: string;
  readonly client_metadata?: { readonly thread_id?: string };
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

/** Runs JavaScript, as the default model does to call any tool. */
export function script(source: string): Output {
  return item(scriptBody(source));
}

/** JavaScript that runs one command inside a `script`. */
export function js(cmd: string, more?: object): string {
  return `tools.exec_command(${JSON.stringify(commandArguments(cmd, more))})`;
}

/** Waits for the script that has just yielded. */
export function waitForScript(): Output {
  return item((request) => {
    const cell = /cell ID (\w+)/.exec(JSON.stringify(request.input.at(-1)))?.[1];
    return callBody('wait', { cell_id: cell, yield_time_ms: 30_000 });
  });
}

/** Runs a command in the way that this model would: from a script, or through the shell tool on offer. */
export function run(cmd: string, more?: object): Output {
  return item((request) =>
    request.tools?.some((tool) => tool.name === 'shell_command')
      ? callBody('shell_command', { command: cmd, login: false, timeout_ms: 120_000, ...more })
      : toolBody(request, 'exec_command', commandArguments(cmd, more)),
  );
}

/** Types into the newest background terminal; with no characters, only waits for it. */
export function writeStdin(chars: string, yieldMs: number): Output {
  return item((request) => {
    const newest = [...JSON.stringify(request.input).matchAll(/(?:session ID |session_id\\":)(\d+)/g)].at(-1);
    return toolBody(request, 'write_stdin', { session_id: Number(newest?.[1]), chars, yield_time_ms: yieldMs });
  });
}

export function patch(body: string): Output {
  const input = `*** Begin Patch\n${body}\n*** End Patch\n`;
  return item((request) =>
    usesScripts(request)
      ? toolBody(request, 'apply_patch', input)
      : { type: 'custom_tool_call', name: 'apply_patch', input },
  );
}

/** Calls a tool of the server that `mcpConfig` sets up. */
export function mcp(tool: 'lookup' | 'broken', query: string): Output {
  return item((request) =>
    usesScripts(request)
      ? toolBody(request, `mcp__docs__${tool}`, { query })
      : { ...callBody(tool, { query }), namespace: 'mcp__docs' },
  );
}

/** Starts a sub-agent that sees only `message`. */
export function spawnAgent(name: string, message: string): Output {
  return call('spawn_agent', { task_name: name, message, fork_turns: 'none' }, { namespace: 'collaboration' });
}

export function waitForAgents(timeoutMs = 60_000): Output {
  return call('wait_agent', { timeout_ms: timeoutMs }, { namespace: 'collaboration' });
}

/** Steps for threads that interleave. Each plays the list whose key comes last in its first request. */
export function byThread(lists: Readonly<Record<string, readonly Step[]>>): Script {
  const playing = new Map<string | undefined, Step[]>();
  return (request) => {
    const id = request.client_metadata?.thread_id;
    const input = JSON.stringify(request.input);
    const [key = ''] = Object.keys(lists).sort((a, b) => input.lastIndexOf(b) - input.lastIndexOf(a));
    if (!playing.has(id)) playing.set(id, [...(lists[key] ?? [])]);
    return playing.get(id)?.shift() ?? [say('The script has ended.')];
  };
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

function commandArguments(cmd: string, more?: object): object {
  return { cmd, login: false, yield_time_ms: 30_000, ...more };
}

function usesScripts({ tools }: ModelRequest): boolean {
  return tools === undefined || tools.some(({ name }) => name === 'exec');
}

function scriptBody(input: string): ItemBody {
  return { type: 'custom_tool_call', name: 'exec', input };
}

function toolBody(request: ModelRequest, name: string, args: object | string): ItemBody {
  if (usesScripts(request)) return scriptBody(`text(await tools.${name}(${JSON.stringify(args)}));`);
  return callBody(name, args as object);
}
