import path from 'node:path';
import { Option } from 'commander';
import type { CodexFlags, DisplayFlags } from '../flags.js';
import { DEFAULT_VIEW } from '../view/context.js';
import { duration, file, folder, matching, type OptionSpec, program, repeatable } from './option-parsers.js';
import { READING_SPECS, type ReadingOptions } from './reading/options.js';

/** Every option of every command, as parsed. */
export interface Options extends ReadingOptions {
  readonly codex?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly sandbox?: CodexFlags['sandbox'];
  readonly askForApproval?: string;
  readonly cd?: string;
  readonly config?: readonly string[];
  readonly enable?: readonly string[];
  readonly disable?: readonly string[];
  readonly image?: readonly string[];
  readonly addDir?: readonly string[];
  readonly profile?: string;
  readonly search?: boolean;
  readonly dangerouslyBypassApprovalsAndSandbox?: boolean;
  readonly dangerouslyBypassHookTrust?: boolean;
  readonly approveForMe?: boolean;
  /** False with `--no-daemon`. */
  readonly daemon?: boolean;
  /** False with `--no-alt-screen`. */
  readonly altScreen?: boolean;
  readonly remote?: string;
  readonly remoteAuthTokenEnv?: string;
  readonly all?: boolean;
  readonly yolo?: boolean;
  readonly oss?: boolean;
  readonly localProvider?: string;
  readonly worktree?: boolean;
  readonly strictConfig?: boolean;
  readonly includeNonInteractive?: boolean;
  readonly ignoreUserConfig?: boolean;
  readonly ignoreRules?: boolean;
  readonly trust?: boolean;
  readonly threadSource?: string;
  readonly cyberAccessProgram?: string;
  readonly color?: 'always' | 'never' | 'auto';
  /** In seconds. */
  readonly timeout?: number;
  readonly skipGitRepoCheck?: boolean;
  readonly ephemeral?: boolean;
  readonly outputSchema?: string;
  readonly outputLastMessage?: string;
  readonly resume?: string;
  readonly last?: boolean;
  readonly save?: string;
  readonly quiet?: boolean;
  readonly version?: boolean;
}

export type OptionName = keyof Options;

const word = matching(/^[\w][\w.-]*$/, 'Expected one word.');
const name = matching(/^[^\s-]/, 'Expected a name.');

const SPECS: Record<OptionName, OptionSpec> = {
  ...READING_SPECS,
  model: ['-m, --model <model>', 'the model to use', name],
  effort: ['--effort <effort>', 'reasoning effort, such as low, medium, high or xhigh', word],
  sandbox: ['-s, --sandbox <mode>', 'what commands may touch', ['read-only', 'workspace-write', 'danger-full-access']],
  askForApproval: [
    '-a, --ask-for-approval <policy>',
    'when Codex asks before it acts',
    ['untrusted', 'on-failure', 'on-request', 'never'],
  ],
  cd: ['-C, --cd <dir>', 'the folder to work in'],
  config: [
    '-c, --config <key=value>',
    'override a Codex setting (repeatable)',
    repeatable(matching(/^[^=\s-][^=]*=/, 'Expected key=value.')),
  ],
  enable: ['--enable <feature>', 'turn a Codex feature on (repeatable)', repeatable(word)],
  disable: ['--disable <feature>', 'turn a Codex feature off (repeatable)', repeatable(word)],
  image: ['-i, --image <file>', 'attach an image (repeatable)', repeatable((list) => list.split(',').map(file))],
  addDir: ['--add-dir <dir>', 'one more writable folder (repeatable)', repeatable(String)],
  profile: ['-p, --profile <name>', 'a Codex configuration profile', name],
  search: ['--search', 'let the model search the web'],
  dangerouslyBypassApprovalsAndSandbox: ['--dangerously-bypass-approvals-and-sandbox', 'no sandbox and no approvals'],
  dangerouslyBypassHookTrust: ['--dangerously-bypass-hook-trust', 'run hooks that nobody has reviewed'],
  approveForMe: ['--approve-for-me', 'let automatic review answer approvals, in the workspace-write sandbox'],
  daemon: ['--no-daemon', "run a private Codex, and not Codex's shared server"],
  altScreen: ['--no-alt-screen', "never switch to the terminal's alternate screen"],
  remote: [
    '--remote <address>',
    'connect to this app server',
    matching(/^(wss?:\/\/.|unix:\/\/)/, 'Expected ws://HOST:PORT, wss://HOST:PORT, unix:// or unix://PATH.'),
  ],
  remoteAuthTokenEnv: ['--remote-auth-token-env <name>', "the variable that holds that server's token", word],
  all: ['--all', 'look for the thread in every folder'],
  yolo: ['--yolo', 'short for --dangerously-bypass-approvals-and-sandbox'],
  oss: ['--oss', 'use a model on this machine'],
  localProvider: ['--local-provider <name>', 'what serves it, for --oss', ['lmstudio', 'ollama']],
  worktree: ['--worktree', 'work in a new git worktree'],
  strictConfig: ['--strict-config', 'refuse settings that Codex does not know'],
  includeNonInteractive: ['--include-non-interactive', 'offer `exec` runs too, as is done anyway'],
  ignoreUserConfig: ['--ignore-user-config', 'do not read config.toml'],
  ignoreRules: ['--ignore-rules', 'do not read saved command rules'],
  trust: ['--trust', 'save this project as trusted'],
  threadSource: ['--thread-source <source>', "the source that a new thread's record names", word],
  cyberAccessProgram: ['--cyber-access-program <program>', 'ask for a Cyber access program', word],
  color: ['--color <when>', 'when to use colour', ['always', 'never', 'auto']],
  timeout: ['--timeout <time>', 'stop after this long, such as 90, 10m or 2h, with exit code 124', duration],
  skipGitRepoCheck: ['--skip-git-repo-check', 'allow a folder outside a git repository'],
  ephemeral: ['--ephemeral', 'keep no rollout of this run'],
  outputSchema: ['--output-schema <file>', 'a JSON Schema for the answer', file],
  outputLastMessage: ['-o, --output-last-message <file>', 'also write the answer to a file', (to) => path.resolve(to)],
  codex: ['--codex <path>', 'the Codex to run (default: codex on PATH)', program],
  resume: ['--resume <id>', 'continue the thread with this id or name', name],
  last: ['--last', 'the newest run in this folder'],
  save: ['--save <file>', "keep Codex's JSON stream, byte for byte", (to) => path.resolve(to)],
  quiet: ['-q, --quiet', 'print no progress'],
  version: ['-V, --version', 'print the versions of codex-ink and Codex'],
};

export function createOption(key: OptionName): Option {
  const [flags, help, check] = SPECS[key];
  const option = new Option(flags, help);
  if (typeof check === 'function') return option.argParser(check as (value: string) => unknown);
  return check ? option.choices(check) : option;
}

export function isKnownFlag(flag: string): boolean {
  return Object.values(SPECS).some(([flags]) => flags.split(/[ ,]+/).includes(flag));
}

/** Checks `-C` and `--add-dir` and makes them absolute, unless they name folders on a remote server. */
export function withFolders(options: Options): Options {
  const { cd, addDir, remote } = options;
  if (remote !== undefined) return options;
  return { ...options, ...(cd !== undefined && { cd: folder(cd) }), ...(addDir && { addDir: addDir.map(folder) }) };
}

export function codexFlags(options: Options): CodexFlags {
  return {
    codex: options.codex ?? 'codex',
    model: options.model,
    effort: options.effort,
    sandbox: options.sandbox,
    approval: options.askForApproval,
    cwd: options.cd,
    config: options.config ?? [],
    enable: options.enable ?? [],
    disable: options.disable ?? [],
    images: options.image ?? [],
    addDirs: options.addDir ?? [],
    profile: options.profile,
    search: options.search ?? false,
    bypassApprovalsAndSandbox: options.dangerouslyBypassApprovalsAndSandbox ?? false,
    bypassHookTrust: options.dangerouslyBypassHookTrust ?? false,
    approveForMe: options.approveForMe ?? false,
    strictConfig: options.strictConfig,
    // A server that is already running has read its configuration.
    noDaemon: options.daemon === false || options.strictConfig === true,
    remote: options.remote,
    remoteAuthTokenEnv: options.remoteAuthTokenEnv,
    noAltScreen: options.altScreen === false,
    all: options.all ?? false,
  };
}

export function displayFlags(options: Options): DisplayFlags {
  return {
    detail: options.detail ?? DEFAULT_VIEW.detail,
    outputLines: options.outputLines ?? DEFAULT_VIEW.outputLines,
  };
}
