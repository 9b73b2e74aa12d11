import type { Detail } from './view/context.js';

/** Codex's own flags, as parsed and checked. */
export interface CodexFlags {
  /** The program to run: `--codex`, or `codex`. */
  readonly codex: string;
  readonly model?: string;
  readonly effort?: string;
  readonly sandbox?: 'read-only' | 'workspace-write' | 'danger-full-access';
  readonly approval?: string;
  /** Absolute. */
  readonly cwd?: string;
  /** `key=value`, in order. `--enable` and `--disable` arrive here as `features.NAME=…`. */
  readonly config: readonly string[];
  /** Absolute. */
  readonly images: readonly string[];
  /** Absolute. */
  readonly addDirs: readonly string[];
  readonly profile?: string;
  readonly search: boolean;
  readonly bypassApprovalsAndSandbox: boolean;
  readonly bypassHookTrust: boolean;
}

export interface DisplayFlags {
  readonly detail: Detail;
  readonly outputLines: number;
}
