// From the shell to a conversation.
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { textInput } from '../test/support/app-server.js';
import { pause, run, say } from '../test/support/steps.js';
import type { World } from '../test/support/world.js';
import { daemonClients, frontEnds, frontEndsAndFloor, OURS, timeLaunch, warmUp, withDaemon } from './drive.js';
import { writeRollouts } from './inputs.js';
import { markdown, times } from './text.js';
import { ofCodex, type Workload } from './workload.js';

const ANSWER = { steps: () => [say('Finished.')] };
const BUSY_STEP = [
  say(markdown(15), { phase: 'commentary', chunk: 1e6 }),
  ...times(10, (index) => run(`seq ${index} 400`)),
];
/** 300 commands and 170 KB of text. */
const LONG_THREAD = [...times(30, () => BUSY_STEP), [say('Finished.')]];
const STILL_GOING = [say('Still going.', { phase: 'commentary' }), pause(30_000)];

export const LAUNCH_WORKLOADS: Record<string, Workload> = {
  'launch-private': {
    title: 'Shell to a first answer, private server',
    world: ANSWER,
    commands: frontEndsAndFloor,
    measure: firstAnswer,
    targets: ofCodex({ ms: 1.1 }),
  },
  'launch-daemon': {
    title: 'Shell to a first answer, daemon running',
    world: ANSWER,
    commands: daemonClients,
    measure: withDaemon(firstAnswer),
    targets: ofCodex({ ms: 0.5 }),
  },
  'launch-login': {
    title: 'The same, with scripts and a ChatGPT login',
    world: { ...ANSWER, june: false },
    commands: daemonClients,
    measure: withDaemon(firstAnswer),
  },
  resume: {
    title: 'Resume a long thread, until its end shows',
    world: { steps: LONG_THREAD },
    commands: frontEnds,
    async measure(command, world) {
      await warmUp(command, world);
      return timeLaunch([...command, 'resume', await saveThread(world)], world, 'Finished.');
    },
    targets: ofCodex({ ms: 0.6 }),
  },
  'resume-answer': {
    title: 'Resume it with a prompt, until the answer',
    world: { steps: [...LONG_THREAD, [say('Answered.')]] },
    commands: frontEnds,
    async measure(command, world) {
      await warmUp(command, world);
      return timeLaunch([...command, 'resume', await saveThread(world), 'go'], world, 'Answered.');
    },
  },
  join: {
    title: 'Join it in mid-turn, until its end shows',
    world: { steps: [...LONG_THREAD, STILL_GOING] },
    commands: daemonClients,
    measure: withDaemon(async (command, world, daemon) => {
      await warmUp(command, world);
      const [threadId, other] = [await saveThread(world), await daemon.connect()];
      await other.request('thread/resume', { threadId, excludeTurns: true });
      await other.request('turn/start', { threadId, input: textInput('more') });
      await sleep(1500);
      return timeLaunch([...command, 'resume', threadId], world, 'Still going.');
    }),
    targets: ofCodex({ ms: 0.6 }),
  },
  runs: {
    title: 'List 5,000 runs',
    commands: () => ({ ours: [...OURS, 'watch'], codex: ['codex', 'resume', '--all'] }),
    async measure(command, world) {
      writeRollouts(world.codexHome, world.cwd, 5000);
      await warmUp(command, world, /Task \d+/);
      return timeLaunch(command, world, /Task \d+/);
    },
    targets: ofCodex({ ms: 1 }),
  },
};

async function firstAnswer(command: readonly string[], world: World): ReturnType<Workload['measure']> {
  await warmUp(command, world);
  return timeLaunch([...command, 'go'], world, 'Finished.');
}

async function saveThread({ cwd, env }: World): Promise<string> {
  const options = { cwd, env, extendEnv: false, stdin: 'ignore', lines: true } as const;
  const { stdout } = await execa('codex', ['exec', '--json', 'go'], options);
  return JSON.parse(stdout[0] ?? '').thread_id;
}
