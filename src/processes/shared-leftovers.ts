import { familyOf, listProcesses, type ProcessEntry, signal, threadOf } from './process-table.js';

/**
 * Ends the children of a `!` command that a shared server has stopped. That server runs other people's commands too,
 * so only a shell that has the thread's id in its environment counts, and only if the interrupt ended it.
 */
export class SharedLeftovers {
  private readonly families = new Map<string, ProcessEntry[][]>();

  async beforeInterrupt(threadId: string): Promise<void> {
    const table = await listProcesses();
    const own = table.filter(({ pid }) => threadOf(pid) === threadId);
    const shells = own.filter(({ parent }) => !own.some(({ pid }) => pid === parent));
    this.families.set(
      threadId,
      shells.map(({ pid }) => familyOf(pid, table)),
    );
  }

  async endLeftovers(threadId?: string): Promise<void> {
    for (const [id, families] of this.families) {
      if (threadId !== undefined && id !== threadId) continue;
      this.families.delete(id);
      const table = await listProcesses();
      const isAlive = (seen: ProcessEntry): boolean =>
        table.some(({ pid, started }) => pid === seen.pid && started === seen.started);
      const orphans = families.flatMap(([shell, ...children]) =>
        shell && isAlive(shell) ? [] : children.filter(isAlive),
      );
      for (const { pid } of orphans.flatMap((orphan) => familyOf(orphan.pid, table))) signal(pid, 'SIGKILL');
    }
  }
}
