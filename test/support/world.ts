import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { type Chatgpt, type ChatgptOptions, startChatgpt } from './chatgpt.js';
import { type Model, startModel } from './model.js';
import { CODEX, CODEX_VERSION, PROJECT, WITH_TSX } from './paths.js';
import type { Script, Step } from './steps.js';

/** By default a world is Codex as it ships: its own model, which calls tools from scripts, and a ChatGPT login. */
export interface WorldOptions {
  readonly steps?: Script;
  /** The answers of Codex's automatic reviewer, in order. */
  readonly reviews?: readonly Step[];
  /** The answer to a request for a thread's title. By default there is none, and threads keep no name. */
  readonly title?: Step;
  /** June's model, which calls tools directly, and no login. 0.141.0 has nothing else. */
  readonly june?: boolean;
  /** `false` leaves a provider that needs no login. */
  readonly chatgpt?: ChatgptOptions | false;
  readonly model?: string;
  /** Top-level lines for config.toml. */
  readonly settings?: string;
  readonly approval?: string;
  readonly sandbox?: 'read-only' | 'workspace-write' | 'danger-full-access';
  /** On 0.141.0, which has two shell tools. Later releases always use it. */
  readonly unifiedExec?: boolean;
  /** TOML tables to append to config.toml. */
  readonly config?: string;
  /** Lines for the `[tui]` table. */
  readonly tui?: string;
  /** Lines for the `[features]` table. */
  readonly features?: string;
  /** The repository's first commit, in place of the usual four files. */
  readonly files?: Readonly<Record<string, string>>;
  /** A shell command to run in the repository first. */
  readonly prepare?: string;
  readonly env?: Readonly<Record<string, string>>;
  /** Leaves Codex's default, under which a session starts the daemon. */
  readonly daemonAutoStart?: boolean;
  readonly untrusted?: boolean;
  /** Makes `sleep N`, in whatever Codex runs, last until `world.wake(N)`. */
  readonly gatedSleep?: boolean;
}

/** A throw-away home, git repository and scripted model. All traffic stays on loopback. */
export interface World {
  /** `$HOME`. */
  readonly root: string;
  readonly cwd: string;
  readonly codexHome: string;
  /** The whole environment. Do not add it to this process's own. */
  readonly env: Record<string, string>;
  readonly model: Model;
  readonly chatgpt?: Chatgpt;
  wake(seconds: number): void;
  /** The rollout files that Codex has written, oldest first. */
  rollouts(): string[];
  close(): void;
}

const FILES = {
  'README.md': '# Demo\n\nA small project.\n',
  'src/math.ts':
    'export function add(a: number, b: number): number {\n  return a - b;\n}\n\nexport function double(n: number): number {\n  return n * 2;\n}\n',
  'src/diff_render.rs': '// Change Approved\nfn main() {}\n',
  'notes.txt': 'one\ntwo\n',
};

const GATED_SLEEP = '#!/bin/sh\nwhile [ -d "$HOME" ] && [ ! -e "$HOME/awake-$1" ]; do /bin/sleep 0.05; done\n';

export async function createWorld(options: WorldOptions = {}): Promise<World> {
  const worlds = path.join(PROJECT, '.build/worlds');
  fs.mkdirSync(worlds, { recursive: true });
  const root = fs.realpathSync(fs.mkdtempSync(`${worlds}/`));
  const cwd = path.join(root, 'demo');
  const codexHome = path.join(root, '.codex');
  const model = await startModel(options.steps ?? [], options.reviews, options.title);
  const login = options.chatgpt ?? (isJune(options) ? false : {});
  const chatgpt = login ? await startChatgpt(codexHome, model.url, login) : undefined;
  const env = { ...environment(root, codexHome, model.url), ...chatgpt?.env, ...options.env };
  writeFiles(root, { '.codex/config.toml': configFor(options, cwd, model, chatgpt), 'tmp/.keep': '' });
  if (options.gatedSleep) writeFiles(root, { 'bin/sleep': GATED_SLEEP }, 0o755);
  writeFiles(cwd, options.files ?? FILES);
  // A repository of its own also ends Codex's search for project settings, short of this checkout.
  const commit =
    'git init -qb main && git add . && git -c user.name=dev -c user.email=dev@example.invalid commit -qm init';
  for (const script of [commit, options.prepare])
    if (script) execFileSync('sh', ['-c', script], { cwd, env, stdio: 'ignore' });
  return {
    root,
    cwd,
    codexHome,
    env,
    model,
    chatgpt,
    wake: (seconds) => fs.writeFileSync(path.join(root, `awake-${seconds}`), ''),
    rollouts: () => rolloutsIn(path.join(codexHome, 'sessions')),
    close() {
      chatgpt?.close();
      model.close();
      try {
        fs.rmSync(root, { recursive: true, force: true });
      } catch (error) {
        // Codex outlives a session that has quit, and may still be writing here.
        if ((error as NodeJS.ErrnoException).code !== 'ENOTEMPTY') throw error;
      }
    },
  };
}

export function writeFiles(folder: string, files: Readonly<Record<string, string>>, mode?: number): void {
  for (const [name, body] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, body, { mode });
  }
}

/** The `config` for an MCP server named `docs`. Each call runs `sleep SECONDS` first, which `gatedSleep` can hold. */
export function mcpConfig(seconds = 0): string {
  const args = [...WITH_TSX, path.join(import.meta.dirname, 'mcp-server.ts'), String(seconds)];
  return `[mcp_servers.docs]
command = ${JSON.stringify(process.execPath)}
args = ${JSON.stringify(args)}
required = true
startup_timeout_sec = 60`;
}

function rolloutsIn(sessions: string): string[] {
  if (!fs.existsSync(sessions)) return [];
  const names = fs.readdirSync(sessions, { recursive: true, encoding: 'utf8' });
  return names.flatMap((name) => (name.endsWith('.jsonl') ? [path.join(sessions, name)] : [])).sort();
}

function environment(root: string, codexHome: string, proxy: string): Record<string, string> {
  const programs = [path.join(root, 'bin'), path.dirname(CODEX), path.dirname(process.execPath), process.env.PATH];
  return {
    PATH: programs.join(path.delimiter),
    HOME: root,
    CODEX_HOME: codexHome,
    // Codex installs no helper programs in a home under the temporary folder, where the checkout may well be.
    TMPDIR: path.join(root, 'tmp'),
    SHELL: '/bin/bash',
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    TERM: 'xterm-256color',
    COLORTERM: 'truecolor',
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    ALL_PROXY: proxy,
    NO_PROXY: '127.0.0.1,localhost',
  };
}

function isJune({ june = false }: WorldOptions): boolean {
  return june || CODEX_VERSION === '0.141.0';
}

function configFor(options: WorldOptions, cwd: string, model: Model, chatgpt: Chatgpt | undefined): string {
  const june = isJune(options);
  const modelName = options.model ?? (june ? 'gpt-5.5' : undefined);
  const ofRelease =
    CODEX_VERSION === '0.141.0'
      ? `unified_exec = ${options.unifiedExec ?? false}`
      : `${options.daemonAutoStart ? '' : 'daemon_auto_start = false'}\n${june ? '[tools.update_plan]\nenabled = true' : ''}`;
  return `${modelName ? `model = "${modelName}"` : ''}
${june ? 'model_reasoning_summary = "auto"' : ''}
${chatgpt ? `chatgpt_base_url = "${chatgpt.url}/backend-api"` : ''}
${options.settings ?? ''}
model_provider = "scripted"
approval_policy = "${options.approval ?? 'never'}"
sandbox_mode = "${options.sandbox ?? 'danger-full-access'}"
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
[analytics]
enabled = false
[features]
plugins = false
apps = false
${chatgpt ? 'enable_request_compression = false' : ''}
${options.features ?? ''}
${ofRelease}
[notice.model_migrations]
"gpt-5.5" = "gpt-6-sol"
[tui]
show_tooltips = false
${options.tui ?? ''}
${options.untrusted ? '' : `[projects.${JSON.stringify(cwd)}]\ntrust_level = "trusted"`}
[model_providers.scripted]
name = "${chatgpt ? 'OpenAI' : 'scripted'}"
base_url = "${(chatgpt ?? model).url}/v1"
wire_api = "responses"
requires_openai_auth = ${chatgpt !== undefined}
stream_max_retries = 2
request_max_retries = 0
${options.config ?? ''}
`;
}
