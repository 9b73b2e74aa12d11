import { execa } from 'execa';

export interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Tells a process from a later one with the same id. */
  readonly started: string;
}

/** The living processes. Empty on Windows, where `taskkill` and Codex's job objects end whole trees. */
export async function listProcesses(): Promise<ProcessEntry[]> {
  if (process.platform === 'win32') return [];
  const columns = 'pid=,ppid=,pgid=,stat=,lstart=';
  const { stdout = [] } = await execa('ps', ['-A', '-o', columns], { reject: false, lines: true });
  return stdout.flatMap((row) => {
    const [pid, parent, group, state = 'Z', ...started] = row.trim().split(/\s+/);
    const entry = { pid: Number(pid), parent: Number(parent), group: Number(group), started: started.join(' ') };
    return state.startsWith('Z') ? [] : [entry];
  });
}

/** `root` and all its descendants. */
export function familyOf(root: number, table: readonly ProcessEntry[]): ProcessEntry[] {
  const family = table.filter(({ pid }) => pid === root);
  for (const { pid } of family) for (const entry of table) if (entry.parent === pid) family.push(entry);
  return family;
}
