import path from 'node:path';
import { Option } from 'commander';
import type { CodexFlags, DisplayFlags } from '../flags.js';
import { DEFAULT_VIEW } from '../view/context.js';
import { file, folder, matching, type OptionSpec, program, repeatable } from './option-parsers.js';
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
  cd: ['-C, --cd <dir>', 'the folder to work in', folder],
  config: [
    '-c, --config <key=value>',
    'override a Codex setting (repeatable)',
    repeatable(matching(/^[^=\s-][^=]*=/, 'Expected key=value.')),
  ],
  enable: ['--enable <feature>', 'turn a Codex feature on (repeatable)', repeatable(word)],
  disable: ['--disable <feature>', 'turn a Codex feature off (repeatable)', repeatable(word)],
  image: ['-i, --image <file>', 'attach an image (repeatable)', repeatable((list) => list.split(',').map(file))],
  addDir: ['--add-dir <dir>', 'one more writable folder (repeatable)', repeatable(folder)],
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
  skipGitRepoCheck: ['--skip-git-repo-check', 'allow a folder outside a git repository'],
  ephemeral: ['--ephemeral', 'keep no rollout of this run'],
  outputSchema: ['--output-schema <file>', 'a JSON Schema for the answer', file],
  outputLastMessage: ['-o, --output-last-message <file>', 'also write the answer to a file', (to) => path.resolve(to)],
  codex: ['--codex <path>', 'the Codex to run (default: codex on PATH)', program],
  resume: ['--resume <id>', 'continue the thread with this id or name', name],
  last: ['--last', 'the newest run in this folder'],
  save: ['--save <file>', "keep Codex's JSON stream, byte for byte"],
  quiet: ['-q, --quiet', 'print no progress'],
  version: ['-V, --version', 'print the versions of codex-ink and Codex'],
};

export function createOption(key: OptionName): Option {
  const [flags, help, check] = SPECS[key];
  const option = new Option(flags, help);
  if (typeof check === 'function') return option.argParser(check as (value: string) => unknown);
  return check ? option.choices(check) : option;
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
    noDaemon: options.daemon === false,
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
