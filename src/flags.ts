import type { Detail } from './view/context.js';

/** Codex's own flags, as parsed and checked. */
export interface CodexFlags {
  /** The program to run: `--codex`, or `codex`. */
  readonly codex: string;
  readonly model?: string;
  readonly effort?: string;
  readonly sandbox?: 'read-only' | 'workspace-write' | 'danger-full-access';
  readonly approval?: string;
  /** Absolute, or as typed with `remote`. */
  readonly cwd?: string;
  /** `key=value`, in order. */
  readonly config: readonly string[];
  /** Features, by name. */
  readonly enable: readonly string[];
  readonly disable: readonly string[];
  /** Absolute. */
  readonly images: readonly string[];
  /** Absolute, or as typed with `remote`. */
  readonly addDirs: readonly string[];
  readonly profile?: string;
  readonly search: boolean;
  readonly bypassApprovalsAndSandbox: boolean;
  readonly bypassHookTrust: boolean;
  /** Automatic review answers approvals, in the workspace-write sandbox. Never set with `sandbox` or `approval`. */
  readonly approveForMe: boolean;
  /** Refuse settings that Codex does not know. */
  readonly strictConfig?: boolean;
  readonly noDaemon: boolean;
  /** `ws://…`, `wss://…`, `unix://` or `unix://PATH`. */
  readonly remote?: string;
  /** The name of the variable that holds the token for `remote`. */
  readonly remoteAuthTokenEnv?: string;
  readonly noAltScreen: boolean;
  /** Look for the thread to resume or fork in every folder. */
  readonly all: boolean;
}

export interface DisplayFlags {
  readonly detail: Detail;
  readonly outputLines: number;
}
