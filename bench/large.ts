// Everything else that a person waits for in a terminal, at a large size.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SharedServer } from '../test/support/daemon.js';
import { patch, say } from '../test/support/steps.js';
import { KEY, pasted, type Terminal } from '../test/support/terminal.js';
import type { World } from '../test/support/world.js';
import {
  frontEnds,
  inSession,
  inTerminal,
  keyEchoes,
  OURS,
  PATIENCE_MS,
  timeKeys,
  timeLaunch,
  timeTurn,
  withDaemon,
} from './drive.js';
import { execStream, longRollout, writeRollouts } from './inputs.js';
import { LONG_ANSWER } from './live.js';
import { addedFile, createWords, markdown, markdownTable, times } from './text.js';
import { treeUsage } from './usage.js';
import { type Figures, quantile, type Workload } from './workload.js';

const FINISH = [say('Finished.')];

const MANY_FILES = `for d in $(seq 250); do mkdir -p pkg$d && (cd pkg$d && seq -f "module%g.ts" 200 | xargs touch); done
touch pkg200/needle.ts`;

export const LARGE_WORKLOADS: Record<string, Workload> = {
  watch: {
    title: 'watch, 1 GB rollout, until its end shows',
    commands: () => ({ ours: [...OURS, 'watch', longRollout(1e9)] }),
    measure: (command, world) => timeLaunch(command, world, 'Finished.'),
  },
  board: {
    title: 'The board, 5,000 runs and 50 streaming',
    world: { steps: () => [say(markdown(300), { chunk: 16, everyMs: 50 })] },
    commands: () => ({ ours: [...OURS, 'watch'] }),
    measure: withDaemon(typeOnBoard),
    targets: [{ figure: 'key p50, busy ÷ idle', atMost: 2 }],
  },
  search: {
    title: 'Transcript of 100,000 cells',
    // A pipe is read from its start, and keeps the view open for as long as it is.
    commands: () => ({ ours: ['sh', '-c', '(cat "$0"; sleep 600) | "$@"', execStream(100_000, 3), ...OURS] }),
    measure: inTerminal(searchTranscript),
  },
  mention: {
    title: '@ among 50,000 files',
    world: { prepare: MANY_FILES },
    commands: frontEnds,
    measure: inSession(mentionFile),
  },
  resize: {
    title: 'Resize after 200 KB',
    world: { steps: [[say(LONG_ANSWER, { chunk: LONG_ANSWER.length })]] },
    commands: frontEnds,
    measure: inSession(narrow),
  },
  paste: { title: 'Paste 1 MB', commands: frontEnds, measure: inSession(pasteMegabyte) },
  diff: {
    title: 'A patch of 10,000 lines',
    world: { steps: [[patch(addedFile(10_000))], FINISH] },
    commands: frontEnds,
    measure: inSession(timeTurn),
  },
  table: {
    title: 'A table of 500 rows, streamed',
    world: { steps: [[say(`${markdownTable(500)}\n\nFinished.`, { chunk: 64 })]] },
    commands: frontEnds,
    measure: inSession(timeTurn),
  },
};

async function typeOnBoard(command: readonly string[], world: World, daemon: SharedServer): Promise<Figures> {
  writeRollouts(world.codexHome, world.cwd, 5000);
  const other = await daemon.connect();
  return inTerminal(async (terminal) => {
    const echoMs = async (): Promise<number> => {
      await sleep(3000);
      const echoes = await keyEchoes(terminal, 20);
      await timeKeys(terminal, KEY.ctrl('u'), 'Type to filter');
      return quantile(echoes, 0.5);
    };
    const idle = await echoMs();
    for (let index = 0; index < 50; index++) await other.begin(`Job ${index}`);
    await terminal.waitFor(/Working .*Job 49/);
    const busy = await echoMs();
    return { 'key p50 ms, idle': idle, 'key p50 ms, busy': busy, 'key p50, busy ÷ idle': busy / idle };
  })(command, world);
}

async function searchTranscript(terminal: Terminal): Promise<Figures> {
  const loadMs = (await terminal.waitFor('Finished.', PATIENCE_MS)) - terminal.startedAt;
  await sleep(1000);
  const openMs = await timeKeys(terminal, KEY.ctrl('t'), 'T R A N S C R I P T');
  await timeKeys(terminal, KEY.home, 'target0\n');
  terminal.press('/');
  await sleep(100);
  const searchMs = await timeKeys(terminal, pasted('part90000.o') + KEY.enter, 'target90000');
  return { 'read ms': loadMs, 'open ms': openMs, 'search ms': searchMs, MB: treeUsage(terminal.pid).megabytes };
}

async function mentionFile(terminal: Terminal): Promise<Figures> {
  const typedAt = performance.now();
  const found = terminal.waitFor('needle.ts');
  for (const key of '@needl') {
    terminal.press(key);
    await sleep(30);
  }
  return { ms: (await found) - typedAt };
}

async function narrow(terminal: Terminal): Promise<Figures> {
  await timeTurn(terminal);
  await lastOutput(terminal);
  const before = { ...treeUsage(terminal.pid), bytes: terminal.stats.bytes, at: performance.now() };
  terminal.resize(90, 40);
  return {
    ms: (await lastOutput(terminal)) - before.at,
    'CPU ms': treeUsage(terminal.pid).cpuMs - before.cpuMs,
    'KB written': (terminal.stats.bytes - before.bytes) / 1024,
  };
}

/** The time of the last output before a quiet second. */
async function lastOutput(terminal: Terminal): Promise<number> {
  let at = performance.now();
  for (;;) {
    const { bytes } = terminal.stats;
    const next = await terminal.waitFor(() => terminal.stats.bytes > bytes, 1000).catch(() => undefined);
    if (next === undefined) return at;
    at = next;
  }
}

async function pasteMegabyte(terminal: Terminal): Promise<Figures> {
  const text = times(14_000, createWords().bind(null, 10)).join('\n');
  const ms = await timeKeys(terminal, pasted(text), 'Pasted Content');
  return { ms, 'then key p50 ms': quantile(await keyEchoes(terminal, 10), 0.5) };
}
