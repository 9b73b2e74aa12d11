import { getDefaultHighWaterMark, setDefaultHighWaterMark } from 'node:stream';
import type { CodexFlags } from '../flags.js';
import { type CodexProcess, configArguments, startCodex } from './codex-process.js';
import { Leftovers } from './leftovers.js';
import { stopProcess } from './stop-process.js';

/** A `codex app-server` of our own, on stdio. Closing its stdin ends it. Ctrl+Z is `suspendJob`'s. */
export interface PrivateServer extends CodexProcess {
  readonly leftovers: Leftovers;
  /** Ends a server that no longer answers, and its commands. */
  kill(): Promise<void>;
}

/** Otherwise a thread that we have left stays locked for a minute, and no other process can resume it. */
const RELEASE_AT_ONCE = ['-c', 'thread_unload_delay_secs=0'];

export function startPrivateServer(flags: CodexFlags, cwd: string): PrivateServer {
  const codex = startUnbuffered(flags, cwd);
  const leftovers = new Leftovers(codex.pid ?? Number.NaN);
  codex.exited.then(
    () => leftovers.noteDeath(),
    () => {},
  );
  return { ...codex, leftovers, kill: () => stopProcess(codex) };
}

/** Its stdout is the pipe itself and does not read ahead, so pausing it lets this process sleep. */
function startUnbuffered(flags: CodexFlags, cwd: string): CodexProcess {
  // Older releases do not know this setting, which only `--strict-config` minds.
  const release = flags.strictConfig ? [] : RELEASE_AT_ONCE;
  // There is no option for this on a child's pipes.
  const usual = getDefaultHighWaterMark(false);
  setDefaultHighWaterMark(false, 1);
  try {
    const server = startCodex(flags.codex, ['app-server', ...release, ...configArguments(flags)], { cwd });
    server.stdout.pause();
    return server;
  } finally {
    setDefaultHighWaterMark(false, usual);
  }
}
