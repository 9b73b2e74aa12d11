import { readdirSync, readFileSync } from 'node:fs';
import { runProgram } from '../system/run-program.js';

export interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Tells a process from a later one with the same id. On Linux it is in seconds since boot, like `os.uptime()`. */
  readonly started: number;
}

const TICKS_PER_SECOND = 100;

/** The living processes. Empty on Windows, where `taskkill` and Codex's job objects end whole trees. */
export async function listProcesses(): Promise<ProcessEntry[]> {
  if (process.platform === 'win32') return [];
  // Small containers have no `ps`.
  return process.platform === 'linux' ? readdirSync('/proc').flatMap(readStat) : listWithPs();
}

/** `root` and all its descendants, parents first. */
export function familyOf(root: number, table: readonly ProcessEntry[]): ProcessEntry[] {
  const family = table.filter(({ pid }) => pid === root);
  for (const { pid } of family) for (const entry of table) if (entry.parent === pid) family.push(entry);
  return family;
}

/** The thread that a process belongs to. Codex sets this whatever the `shell_environment_policy`. Only Linux tells. */
export function threadOf(pid: number): string | undefined {
  return /(?:^|\0)CODEX_THREAD_ID=([^\0]*)/.exec(readProc(`${pid}/environ`))?.[1];
}

/** Signals a process or, with a negative id, a group. */
export function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has already ended.
  }
}

function readStat(name: string): ProcessEntry[] {
  const stat = /^\d/.test(name) ? readProc(`${name}/stat`) : '';
  // The program's name comes before these fields, and may hold anything.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 20);
  const [state, parent, group] = fields;
  if (stat === '' || state === 'Z') return [];
  const started = Number(fields[19]) / TICKS_PER_SECOND;
  return [{ pid: Number(name), parent: Number(parent), group: Number(group), started }];
}

function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    // The process has ended, or is another user's.
    return '';
  }
}

async function listWithPs(): Promise<ProcessEntry[]> {
  const columns = 'pid=,ppid=,pgid=,stat=,lstart=';
  const listed = await runProgram('/bin/ps', ['-A', '-o', columns], { env: { LC_ALL: 'C' }, lines: true });
  return (listed?.stdout ?? []).flatMap((row) => {
    const [pid, parent, group, state = 'Z', ...date] = row.trim().split(/\s+/);
    const entry = {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: Date.parse(date.join(' ')),
    };
    return state.startsWith('Z') ? [] : [entry];
  });
}
