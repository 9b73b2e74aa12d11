import { uptime } from 'node:os';
import { familyOf, listProcesses, type ProcessEntry, signal, threadOf } from './process-table.js';

interface RunningCall {
  readonly id: string;
  readonly command?: string;
}

// Most commands are over by then, and cost no look at the process table.
const LOOK_DELAY_MS = 100;

/**
 * When Codex dies, or stops a hook or a `!` command, the shell goes and the shell's children run on. These are ended.
 * What a finished call left running, such as a server, is not. A process is known to belong to an unfinished call if,
 * since the last call finished, it was either seen under Codex or started with a thread's id in its environment.
 */
export class Leftovers {
  private readonly running = new Map<string, readonly RunningCall[]>();
  private readonly seenBeforeInterrupt = new Map<string, ProcessEntry[]>();
  private seen: Promise<ProcessEntry[]> | undefined;
  private lastFinishedAt = uptime();
  private afterDeath: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly codex: number) {}

  /** Names the calls that are now running in a thread: commands, background terminals and hooks. It is cheap. */
  track(threadId: string, calls: readonly RunningCall[]): void {
    const before = this.running.get(threadId) ?? [];
    this.running.set(threadId, calls);
    const hasFinished = before.some(({ id }) => !calls.some((call) => call.id === id));
    if (hasFinished) {
      this.seen = undefined;
      this.lastFinishedAt = uptime();
    }
    if (hasFinished || calls.length > before.length) this.timer ??= setTimeout(this.look, LOOK_DELAY_MS).unref();
  }

  /** To be awaited before interrupting a hook or a `!` command. */
  async beforeInterrupt(threadId: string): Promise<void> {
    this.seenBeforeInterrupt.set(threadId, familyOf(this.codex, await listProcesses()));
  }

  /** Ends what an interrupt has left running, in one thread or in all. After Codex's death, it awaits the same. */
  async endLeftovers(threadId?: string): Promise<void> {
    await Promise.all([this.endAfterInterrupt(threadId), this.afterDeath]);
  }

  noteDeath(): void {
    this.afterDeath = this.endAfterDeath();
  }

  /** Kills what the interrupt of one thread, or of any, has cut off from Codex. */
  private async endAfterInterrupt(threadId?: string): Promise<void> {
    for (const [id, seen] of this.seenBeforeInterrupt) {
      if (threadId !== undefined && id !== threadId) continue;
      this.seenBeforeInterrupt.delete(id);
      const own = seen.filter(({ pid }) => (threadOf(pid) ?? id) === id);
      this.killCutOff(own, await listProcesses());
    }
  }

  private async endAfterDeath(): Promise<void> {
    clearTimeout(this.timer);
    const [seen = [], table] = await Promise.all([this.seen, listProcesses()]);
    const young = table.filter((entry) => this.isYoungCommand(entry, table));
    this.killCutOff([...seen, ...young], table);
  }

  private readonly look = (): void => {
    this.timer = undefined;
    if (![...this.running.values()].some((calls) => calls.length > 0)) return;
    const earlier = this.seen;
    this.seen = listProcesses().then(async (table) => {
      const family = familyOf(this.codex, table);
      // Codex may have died a moment ago.
      return family.length > 0 ? family : ((await earlier) ?? []);
    });
  };

  /** A server that was started earlier may have young workers, so the whole group and the parents must be young. */
  private isYoungCommand(entry: ProcessEntry, table: readonly ProcessEntry[]): boolean {
    if (process.platform !== 'linux' || entry.started <= this.lastFinishedAt) return false;
    const thread = threadOf(entry.pid);
    if (thread === undefined || !this.running.has(thread)) return false;
    if (table.some(({ group, started }) => group === entry.group && started <= this.lastFinishedAt)) return false;
    const parent = table.find(({ pid }) => pid === entry.parent);
    return parent === undefined || threadOf(parent.pid) !== thread;
  }

  private killCutOff(known: readonly ProcessEntry[], table: readonly ProcessEntry[]): void {
    const family = familyOf(this.codex, table);
    for (const { pid, group, started } of known) {
      const now = table.find((entry) => entry.pid === pid);
      if (now && (now.started !== started || family.includes(now))) continue;
      // A leader's group also holds whatever it has started since.
      if (pid === group && !family.some((entry) => entry.group === group)) signal(-group, 'SIGKILL');
      for (const entry of familyOf(pid, table)) signal(entry.pid, 'SIGKILL');
    }
  }
}
