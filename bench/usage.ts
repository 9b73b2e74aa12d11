import fs from 'node:fs';

const MS_PER_TICK = 10;

/** CPU time and proportional memory of a process and everything under it. */
export function treeUsage(root: number): { cpuMs: number; megabytes: number } {
  const usage = { cpuMs: 0, megabytes: 0 };
  for (const pid of descendants(root)) {
    const [user = 0, system = 0] = readProc(pid, 'stat').split(') ')[1]?.split(' ').slice(11, 13).map(Number) ?? [];
    usage.cpuMs += (user + system) * MS_PER_TICK;
    usage.megabytes += megabytesIn(readProc(pid, 'smaps_rollup'), /^Pss:\s+(\d+)/m);
  }
  return usage;
}

/** The `codex app-server` that a front end has started for itself, if it has. */
export function privateServerOf(root: number): number | undefined {
  return descendants(root).find((pid) => readProc(pid, 'cmdline').split('\0').includes('app-server'));
}

/** The most memory that one process has had resident so far. */
export function peakMegabytes(pid: number): number {
  return megabytesIn(readProc(pid, 'status'), /^VmHWM:\s+(\d+)/m);
}

function descendants(pid: number): number[] {
  const tasks = whileAlive(() => fs.readdirSync(`/proc/${pid}/task`)) ?? [];
  const children = tasks.flatMap((task) => readProc(pid, `task/${task}/children`).split(' ').filter(Boolean));
  return [pid, ...children.flatMap((child) => descendants(Number(child)))];
}

function megabytesIn(text: string, kilobytes: RegExp): number {
  return Number(kilobytes.exec(text)?.[1] ?? 0) / 1024;
}

function readProc(pid: number, name: string): string {
  return whileAlive(() => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8')) ?? '';
}

function whileAlive<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
