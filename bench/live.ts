// A live session beside Codex's own TUI. CPU and memory cover the whole process tree, Codex included.
import { setTimeout as sleep } from 'node:timers/promises';
import { byThread, pause, run, say, spawnAgent, waitForAgents } from '../test/support/steps.js';
import { KEY, type Terminal } from '../test/support/terminal.js';
import {
  draftPrompt,
  frontEndsAndFloor,
  INLINE,
  inSession,
  keyEchoes,
  OURS,
  onDaemon,
  PROMPT,
  timeKeys,
  timeTurn,
} from './drive.js';
import { markdown, times } from './text.js';
import { treeUsage } from './usage.js';
import { type Figures, ofCodex, quantile, type Workload } from './workload.js';

export const LONG_ANSWER = `${markdown(540)}\n\nFinished.`;
const PACED_ANSWER = `${markdown(54)}\n\nFinished.`;
const FINISH = [pause(300), say('Finished.')];
const WORKING_SECONDS = 12;

const ON_PRIVATE_SERVER = {
  burst: {
    title: '200 KB of Markdown at once',
    world: { steps: [[say(LONG_ANSWER, { chunk: 64 })]] },
    commands: frontEndsAndFloor,
    measure: inSession(timeTurn),
    targets: ofCodex({ ms: 0.2, 'CPU ms': 0.22, MB: 1 }),
  },
  transcript: {
    title: 'Open the transcript and jump to its top',
    world: { steps: [[say(LONG_ANSWER, { chunk: LONG_ANSWER.length })]] },
    commands: () => ({ ours: OURS, inline: INLINE }),
    measure: inSession(jumpToTop),
    targets: ofCodex({ ms: 0.33 }),
  },
  working: {
    title: 'While Working',
    world: { steps: [[say('Looking.\n', { phase: 'commentary' }), pause(30_000)]] },
    commands: frontEndsAndFloor,
    measure: inSession(waitAndInterrupt),
    targets: ofCodex({ 'CPU ms/s': 0.5, 'bytes/s': 0.5, 'Esc until stopped, ms': 0.45 }),
  },
  stream: {
    title: '20 KB at 200 deltas a second, while typing',
    world: { steps: [[say(PACED_ANSWER, { chunk: 16, everyMs: 4 })]] },
    commands: frontEndsAndFloor,
    measure: inSession((terminal) => timeTurn(terminal, typeAlong)),
    targets: ofCodex({ 'CPU ms': 0.6, 'key p95 ms': 1 }),
  },
  typing: {
    title: 'Idle',
    commands: frontEndsAndFloor,
    measure: inSession(async (terminal) => {
      const echoes = await keyEchoes(terminal, 30);
      return {
        'key p50 ms': quantile(echoes, 0.5),
        'key p95 ms': quantile(echoes, 0.95),
        MB: treeUsage(terminal.pid).megabytes,
      };
    }),
    targets: ofCodex({ 'key p50 ms': 1, MB: 1.15 }),
  },
  agents: {
    title: 'Three agents stream 20 KB each, while typing',
    world: {
      june: false,
      steps: byThread({
        'job-child': [[say(PACED_ANSWER, { chunk: 16, everyMs: 4 })]],
        [PROMPT]: [
          [...'abc'].map((name) => spawnAgent(name, 'job-child')),
          [waitForAgents()],
          [pause(1000), say('Finished.')],
        ],
      }),
    },
    commands: frontEndsAndFloor,
    measure: inSession((terminal) => timeTurn(terminal, typeAlong)),
    targets: ofCodex({ 'CPU ms': 0.95, 'key p95 ms': 0.5 }),
  },
  flood: {
    title: 'Two million lines of output',
    world: { steps: [[run('seq 1 2000000')], FINISH] },
    commands: frontEndsAndFloor,
    measure: inSession(timeTurn),
    targets: ofCodex({ ms: 1.05 }),
  },
  cells: {
    title: '100 commands',
    world: { steps: [...times(10, (step) => times(10, (index) => run(`seq ${step * 10 + index} 300`))), FINISH] },
    commands: frontEndsAndFloor,
    measure: inSession(timeTurn),
    targets: ofCodex({ ms: 1.05 }),
  },
} satisfies Record<string, Workload>;

export const LIVE_WORKLOADS: Record<string, Workload> = {
  ...ON_PRIVATE_SERVER,
  'burst-daemon': onDaemon(ON_PRIVATE_SERVER.burst),
  'stream-daemon': onDaemon(ON_PRIVATE_SERVER.stream, typeAlong),
  'agents-daemon': onDaemon(ON_PRIVATE_SERVER.agents, typeAlong),
};

async function jumpToTop(terminal: Terminal): Promise<Figures> {
  await timeTurn(terminal);
  await sleep(1000);
  setTimeout(() => terminal.press(KEY.home), 30);
  return { ms: await timeKeys(terminal, KEY.ctrl('t'), 'Part 0\n') };
}

async function waitAndInterrupt(terminal: Terminal): Promise<Figures> {
  await draftPrompt(terminal);
  await timeKeys(terminal, KEY.enter, 'esc to interrupt');
  await sleep(1500);
  const before = { ...treeUsage(terminal.pid), bytes: terminal.stats.bytes };
  await sleep(WORKING_SECONDS * 1000);
  return {
    'CPU ms/s': (treeUsage(terminal.pid).cpuMs - before.cpuMs) / WORKING_SECONDS,
    'bytes/s': (terminal.stats.bytes - before.bytes) / WORKING_SECONDS,
    'Esc until stopped, ms': await timeKeys(terminal, KEY.esc, /interrupted/i),
  };
}

async function typeAlong(terminal: Terminal): Promise<Figures> {
  await sleep(1200);
  return { 'key p95 ms': quantile(await keyEchoes(terminal, 24), 0.95) };
}
