import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { type SharedServer, startSharedServer } from '../test/support/daemon.js';
import { CLI } from '../test/support/paths.js';
import { KEY, Terminal, type Wanted } from '../test/support/terminal.js';
import type { World } from '../test/support/world.js';
import { SCRATCH } from './inputs.js';
import { privateServerOf, treeUsage } from './usage.js';
import type { Figures, Workload } from './workload.js';

export const OURS = [process.execPath, CLI];
export const INLINE = ['codex', '-c', 'tui.fullscreen_transcript=false', '-c', 'tui.collapse_turn_details=false'];
const READY = /gpt-\d/i;
export const PROMPT = 'job-root';
export const PATIENCE_MS = 120_000;

/** The front ends that draw. */
export function frontEnds(): ReturnType<Workload['commands']> {
  return { ours: OURS, codex: ['codex'], inline: INLINE };
}

/** Codex's `-c` keeps it off the daemon, so `inline` is left out. */
export function daemonClients(): ReturnType<Workload['commands']> {
  return { ours: OURS, codex: ['codex'] };
}

export function frontEndsAndFloor(): ReturnType<Workload['commands']> {
  const outfile = path.join(SCRATCH, 'floor.mjs');
  buildSync({
    entryPoints: [path.join(import.meta.dirname, 'floor.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  return { ...frontEnds(), floor: [process.execPath, outfile] };
}

type Drive = (terminal: Terminal) => Promise<Figures>;

export function inTerminal(drive: Drive): Workload['measure'] {
  return async (command, world) => {
    const terminal = new Terminal(command, { ...world, cols: 120, rows: 40 });
    try {
      return await drive(terminal);
    } finally {
      await terminal.close();
    }
  };
}

/** Drives a session that has started and come to rest. */
export function inSession(drive: Drive): Workload['measure'] {
  return inTerminal(async (terminal) => {
    await terminal.waitFor(READY);
    await sleep(1000);
    return drive(terminal);
  });
}

/** A first launch creates Codex's databases, so it is not the one to time. */
export async function warmUp(command: readonly string[], world: World, wanted: Wanted = READY): Promise<void> {
  await inTerminal(async (terminal) => {
    await terminal.waitFor(wanted, PATIENCE_MS);
    await sleep(1000);
    return {};
  })(command, world);
}

export function timeLaunch(command: readonly string[], world: World, wanted: Wanted): Promise<Figures> {
  return inTerminal(async (terminal) => {
    const ms = (await terminal.waitFor(wanted, PATIENCE_MS)) - terminal.startedAt;
    await sleep(1000);
    return { ms, MB: treeUsage(terminal.pid).megabytes };
  })(command, world);
}

export function withDaemon(
  measure: (command: readonly string[], world: World, daemon: SharedServer) => Promise<Figures>,
): Workload['measure'] {
  return async (command, world) => {
    const daemon = await startSharedServer(world);
    return measure(command, world, daemon).finally(() => daemon.close());
  };
}

/** Milliseconds from `keys` until the screen shows `wanted`. */
export async function timeKeys(terminal: Terminal, keys: string, wanted: Wanted): Promise<number> {
  const pressedAt = performance.now();
  terminal.press(keys);
  return (await terminal.waitFor(wanted, PATIENCE_MS)) - pressedAt;
}

export async function keyEchoes(terminal: Terminal, count: number): Promise<number[]> {
  const echoes: number[] = [];
  let typed = '';
  for (let index = 0; index < count; index++) {
    const key = 'qzjxkv'.charAt(index % 6);
    typed += key;
    echoes.push(await timeKeys(terminal, key, typed));
    // Uneven, so that keys do not fall in step with frames.
    await sleep(60 + (index % 7) * 5);
  }
  return echoes;
}

/** Codex takes an Enter that comes straight after a paste for a part of it. */
export async function draftPrompt(terminal: Terminal, text = PROMPT): Promise<void> {
  terminal.paste(text);
  await sleep(300);
}

/** What a turn costs until "Finished." shows, with whatever `during` measures meanwhile. */
export async function timeTurn(terminal: Terminal, during?: Drive): Promise<Figures> {
  await draftPrompt(terminal);
  const server = privateServerOf(terminal.pid);
  const serverCpu = server === undefined ? undefined : cpuFromNow(server);
  const before = { ...treeUsage(terminal.pid), bytes: terminal.stats.bytes };
  const [ms, more] = await Promise.all([timeKeys(terminal, KEY.enter, 'Finished.'), during?.(terminal)]);
  await sleep(300);
  const after = treeUsage(terminal.pid);
  const written = (terminal.stats.bytes - before.bytes) / 1024;
  const cpu = { 'CPU ms': after.cpuMs - before.cpuMs, ...(serverCpu && { "the server's part, CPU ms": serverCpu() }) };
  return { ms, ...cpu, MB: after.megabytes, 'KB written': written, ...more };
}

/** The same work with the daemon running, where every front end is a process apart from the server. */
export function onDaemon({ title, world }: Workload, during?: Drive): Workload {
  const measure = withDaemon((command, world, daemon) =>
    inSession(async (terminal) => {
      const daemonCpu = cpuFromNow(daemon.pid);
      const figures = await timeTurn(terminal, during);
      return { ...figures, 'CPU ms with the daemon': (figures['CPU ms'] ?? 0) + daemonCpu() };
    })(command, world),
  );
  return { title: `${title}, on the daemon`, world, commands: daemonClients, measure };
}

function cpuFromNow(pid: number): () => number {
  const { cpuMs } = treeUsage(pid);
  return () => treeUsage(pid).cpuMs - cpuMs;
}
