// Commands that run to their end without a terminal.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI } from '../test/support/paths.js';
import { run, say } from '../test/support/steps.js';
import type { World, WorldOptions } from '../test/support/world.js';
import { OURS } from './drive.js';
import { execStream, SCRATCH } from './inputs.js';
import { peakMegabytes } from './usage.js';
import {
  RARE_CYRILLIC_WORD,
  RARE_WORD,
  writeMixedStream,
  writeScriptRollout,
  writeVariedRollouts,
} from './varied-runs.js';
import type { Figures, Workload } from './workload.js';

const BARE_NODE = [process.execPath, '-e', ''];
const BARE_EXEC = ['codex', 'exec', '--json'];
const LIBRARY = pathToFileURL(path.join(CLI, '../lib/src/index.js'));

const SPLIT_AND_PARSE = `let rest = '';
require('node:fs').createReadStream(process.argv[1], { encoding: 'utf8', highWaterMark: 2 ** 20 }).on('data', (chunk) => {
  const lines = (rest + chunk).split('\\n');
  rest = lines.pop();
  for (const line of lines) JSON.parse(line);
});`;

const SHORT_TURN: WorldOptions = {
  steps: ({ input }) => (input.at(-1)?.role === 'user' ? [run('cat README.md')] : [say('Finished.')]),
};

export const COMMAND_WORKLOADS: Record<string, Workload> = {
  show: {
    title: 'show, 100 MB of 10,000 commands',
    commands: () => fileReaders(execStream(10_000, 138)),
    measure: timeCommand,
    targets: [
      { figure: 'ms', against: ['jq'], atMost: 0.5 },
      { figure: 'ms', against: ['floor'], atMost: 2.5 },
      { figure: 'peak MB', atMost: 150 },
    ],
  },
  mixed: {
    title: 'show, 100 MB, a third reads, not all ASCII',
    commands: () => fileReaders(writeMixedStream(path.join(SCRATCH, 'mixed.jsonl'))),
    measure: timeCommand,
    targets: [
      { figure: 'ms', against: ['jq'], atMost: 0.4 },
      { figure: 'ms', against: ['floor'], atMost: 2.2 },
      { figure: 'peak MB', atMost: 150 },
    ],
  },
  'show-scripts': scriptReader('show'),
  summary: scriptReader('show', '--summary'),
  json: scriptReader('show', '--format', 'json'),
  markdown: scriptReader('show', '--format', 'markdown', '--uncut'),
  find: searchWorkload('a rare word', RARE_WORD),
  'find-common': searchWorkload('a word in every run', 'parser'),
  'find-cyrillic': searchWorkload('a rare word in Cyrillic', RARE_CYRILLIC_WORD),
  small: { title: 'show, 20 commands', commands: () => fileReaders(execStream(20, 10)), measure: timeSecondRun },
  help: {
    title: '--help',
    commands: () => ({ ours: [...OURS, '--help'], codex: ['codex', '--help'], floor: BARE_NODE }),
    measure: timeSecondRun,
  },
  exec: {
    title: 'exec, beside bare codex exec',
    world: SHORT_TURN,
    commands: () => ({ ours: [...OURS, 'exec', 'go'], codex: [...BARE_EXEC, 'go'] }),
    measure: timeSecondRun,
  },
  ask: {
    title: 'ask, beside bare codex exec',
    world: SHORT_TURN,
    commands: () => ({ ours: [...OURS, 'ask', 'go'], codex: [...BARE_EXEC, '--sandbox', 'read-only', 'go'] }),
    measure: timeSecondRun,
  },
  library: {
    title: 'Import the library',
    commands: () => ({ ours: [process.execPath, '-e', `import('${LIBRARY}')`], floor: BARE_NODE }),
    measure: timeSecondRun,
  },
};

/** The floor is `grep -ril`, which stops at a file's first match, so it reads little of a common word's files. */
function searchWorkload(title: string, word: string): Workload {
  const home = path.join(tmpdir(), `codex-ink-bench-${process.pid}`);
  return {
    title: `list ${title}, 2,000 rollouts, 1 GB`,
    world: { env: { CODEX_HOME: home } },
    commands() {
      process.on('exit', () => rmSync(home, { recursive: true, force: true }));
      if (!existsSync(home)) writeVariedRollouts(home, 2000, 1e9);
      return { ours: [...OURS, 'list', word], floor: ['grep', '-ril', '--line-buffered', word, home] };
    },
    measure: (command, world) => timeCommand(command, world, true),
    targets: [
      { figure: 'ms', against: ['floor'], atMost: 2 },
      { figure: 'first result ms', atMost: 300 },
      { figure: 'peak MB', atMost: 150 },
    ],
  };
}

function scriptReader(...args: string[]): Workload {
  return {
    title: `${args.join(' ')}, a 100 MB rollout of scripts`,
    commands: () => fileReaders(writeScriptRollout(path.join(SCRATCH, 'scripts.jsonl'), 1e8), args),
    measure: timeCommand,
  };
}

function fileReaders(file: string, args = ['show']): ReturnType<Workload['commands']> {
  return {
    ours: [...OURS, ...args, file],
    floor: [process.execPath, '-e', SPLIT_AND_PARSE, file],
    jq: ['jq', '-c', '.', file],
  };
}

/** The first run creates Codex's databases. Memory is left out: these are too brief to sample. */
async function timeSecondRun(command: readonly string[], world: World): Promise<Figures> {
  await timeCommand(command, world);
  return { ms: (await timeCommand(command, world)).ms };
}

async function timeCommand(
  [file = '', ...args]: readonly string[],
  { cwd, env }: World,
  timesFirstResult = false,
): Promise<Figures & { ms: number }> {
  const startedAt = performance.now();
  const child = spawn(file, args, { cwd, env, stdio: ['ignore', timesFirstResult ? 'pipe' : 'ignore', 'ignore'] });
  const first: Figures = {};
  child.stdout?.on('data', () => {
    first['first result ms'] ??= performance.now() - startedAt;
  });
  let peak = 0;
  const sampler = setInterval(() => {
    peak = Math.max(peak, peakMegabytes(child.pid ?? 0));
  }, 10);
  const [exitCode] = await once(child, 'exit').finally(() => clearInterval(sampler));
  if (exitCode !== 0) throw new Error(`It exited with ${exitCode}.`);
  return { ms: performance.now() - startedAt, ...first, 'peak MB': peak };
}
