import { familyOf, listProcesses, type ProcessEntry } from './process-table.js';
import { signal } from './stop-process.js';

// Most commands are over by then, and cost no look.
const LOOK_AFTER_MS = 200;

/**
 * When Codex dies, or stops a hook or a `!` command, the shell goes and the shell's children run on.
 * By then nothing tells whose they were, so they are noted while their call is running.
 */
export class Orphans {
  /** By call, all that was under Codex soon after its start. */
  private noted = new Map<string, Promise<ProcessEntry[]> | undefined>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly codex: number) {}

  get arePossible(): boolean {
    return this.noted.size > 0;
  }

  /** Names the calls that are running. What any other call has left behind, it meant to. */
  follow(calls: readonly string[]): void {
    const before = this.noted;
    this.noted = new Map(calls.map((id) => [id, before.get(id)]));
    if (calls.every((id) => before.has(id))) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.look(), LOOK_AFTER_MS).unref();
  }

  /** Notes the processes of each call that has not had its look. */
  async look(): Promise<void> {
    let family: Promise<ProcessEntry[]> | undefined;
    for (const [id, known] of this.noted) {
      if (known) continue;
      family ??= listProcesses().then((table) => familyOf(this.codex, table));
      this.noted.set(id, family);
    }
    await family;
  }

  /** Kills what was noted and is no longer under Codex. */
  async end(): Promise<void> {
    const noted = (await Promise.all(new Set(this.noted.values()))).flatMap((family) => family ?? []);
    if (noted.length === 0) return;
    const table = await listProcesses();
    const family = familyOf(this.codex, table);
    for (const { pid, group, started } of noted) {
      const now = table.find((entry) => entry.pid === pid);
      if (now && (now.started !== started || family.includes(now))) continue;
      // A leader's group also holds whatever it started after the look.
      if (pid === group && !family.some((entry) => entry.group === group)) signal(-group, 'SIGKILL');
      else if (now) signal(pid, 'SIGKILL');
    }
  }
}
