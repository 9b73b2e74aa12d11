import { getDefaultHighWaterMark, setDefaultHighWaterMark } from 'node:stream';
import type { CodexFlags } from '../flags.js';
import { type CodexProcess, configArguments, startCodex } from './codex-process.js';
import { Leftovers, type RunningCall } from './leftovers.js';
import { stopProcess } from './stop-process.js';

/** A `codex app-server` of our own, on stdio. Closing its stdin ends it. Ctrl+Z is `suspendJob`'s. */
export interface PrivateServer extends CodexProcess {
  /** Names the calls that are now running in a thread: commands, background terminals and hooks. It is cheap. */
  track(threadId: string, calls: readonly RunningCall[]): void;
  /** To be awaited before interrupting a hook or a `!` command, whose children Codex would leave running. */
  beforeInterrupt(threadId: string): Promise<void>;
  /** Ends what an interrupt has left running, in one thread or in all. After the server's death, it awaits the same. */
  endLeftovers(threadId?: string): Promise<void>;
  /** Ends a server that no longer answers, and its commands. */
  kill(): Promise<void>;
}

/** Otherwise a thread that we have left stays locked for a minute, and no other process can resume it. */
const RELEASE_AT_ONCE = ['-c', 'thread_unload_delay_secs=0'];

export function startPrivateServer(flags: CodexFlags, cwd: string): PrivateServer {
  const codex = startUnbuffered(flags, cwd);
  const leftovers = new Leftovers(codex.pid ?? Number.NaN);
  let afterDeath: Promise<void> | undefined;
  const endAfterDeath = (): void => {
    afterDeath = leftovers.endAfterDeath();
  };
  codex.exited.then(endAfterDeath, () => {});
  return {
    ...codex,
    track: (threadId, calls) => leftovers.track(threadId, calls),
    beforeInterrupt: (threadId) => leftovers.beforeInterrupt(threadId),
    endLeftovers: async (threadId) => void (await Promise.all([leftovers.endAfterInterrupt(threadId), afterDeath])),
    kill: () => stopProcess(codex),
  };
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
