// Times codex-ink beside its peers on the same work. Each figure is the median of interleaved runs.
import os from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../src/errors.js';
import { CODEX_VERSION } from '../test/support/paths.js';
import { createWorld } from '../test/support/world.js';
import { COMMAND_WORKLOADS } from './commands.js';
import { FEATURE_WORKLOADS } from './features.js';
import { LARGE_WORKLOADS } from './large.js';
import { LAUNCH_WORKLOADS } from './launch.js';
import { LIVE_WORKLOADS } from './live.js';
import { type Samples, TABLE_HEAD, tableRows } from './table.js';
import type { Figures, Peer, Workload } from './workload.js';

const GROUPS = {
  launch: LAUNCH_WORKLOADS,
  live: LIVE_WORKLOADS,
  commands: COMMAND_WORKLOADS,
  large: LARGE_WORKLOADS,
  features: FEATURE_WORKLOADS,
};

const program = new Command('npm run bench --')
  .option('--only <names>', 'workloads or groups, with commas between', pickWorkloads)
  .option('--peers <names>', 'for example: ours,floor', (names) => names.split(','))
  .option('--runs <count>', 'runs for each median', '3')
  .addHelpText(
    'after',
    Object.entries(GROUPS)
      .map(([name, group]) => `\n${name}: ${Object.keys(group).join(' ')}`)
      .join(''),
  )
  .parse();
const options = program.opts<{ only?: Workload[]; peers?: string[]; runs: string }>();
if (!/^[1-9]\d*$/.test(options.runs)) program.error(`--runs needs a whole number, not ${options.runs}.`);
if (process.platform !== 'linux')
  program.error('The benchmark reads CPU time and memory from /proc, so it needs Linux.');
// Exit handlers remove the generated inputs.
process.on('SIGINT', () => process.exit(130));

const machine = `${os.availableParallelism()} × ${os.cpus()[0]?.model}`;
console.log(`Node ${process.version}, Codex ${CODEX_VERSION}, ${machine}; median of ${options.runs}\n\n${TABLE_HEAD}`);
for (const workload of options.only ?? Object.values(GROUPS).flatMap(Object.values)) {
  for (const row of tableRows(workload, await sample(workload))) console.log(row);
}

function pickWorkloads(names: string): Workload[] {
  return names.split(',').flatMap((wanted) => {
    const found = Object.entries(GROUPS).flatMap(([groupName, group]) =>
      Object.entries(group).flatMap(([name, workload]) => (wanted === name || wanted === groupName ? [workload] : [])),
    );
    if (found.length === 0) throw new InvalidArgumentError(`There is no workload "${wanted}"; --help lists them.`);
    return found;
  });
}

async function sample(workload: Workload): Promise<Samples> {
  const commands = Object.entries(workload.commands()).filter(([peer]) => options.peers?.includes(peer) ?? true);
  const samples: Samples = [];
  for (let run = 0; run < Number(options.runs); run++) {
    for (const [peer, command] of commands) {
      samples.push({ peer: peer as Peer, figures: await measureOnce(workload, peer, command) });
    }
  }
  return samples;
}

async function measureOnce(workload: Workload, peer: string, command: readonly string[]): Promise<Figures | undefined> {
  const world = await createWorld({ june: true, unifiedExec: true, ...workload.world });
  try {
    return await workload.measure(command, world);
  } catch (error) {
    console.error(`${workload.title}, ${peer}: ${messageOf(error)}`);
    process.exitCode = 1;
    return undefined;
  } finally {
    world.close();
  }
}
