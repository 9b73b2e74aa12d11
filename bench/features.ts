// What people do between turns, on Codex's default model, after a short turn and after a long one.
import { setTimeout as sleep } from 'node:timers/promises';
import { byThread, js, patch, run, say, script, spawnAgent, waitForAgents } from '../test/support/steps.js';
import { KEY, type Terminal, type Wanted } from '../test/support/terminal.js';
import { draftPrompt, frontEnds, inSession, OURS, PROMPT, timeKeys, timeTurn } from './drive.js';
import { createWords, markdown, times } from './text.js';
import type { Figures, Workload } from './workload.js';

export const FEATURE_WORKLOADS: Record<string, Workload> = {
  scripts: {
    title: '100 commands from 10 scripts',
    world: { june: false, steps: [...times(10, (step) => [tenCommands(step)]), [say('Finished.')]] },
    commands: frontEnds,
    measure: inSession(timeTurn),
  },
  'after-short': afterTurn('After an agent ran 10 commands and 2 files changed', 1, 2),
  'after-long': afterTurn('After an agent ran 300 commands and 500 files changed', 30, 500),
};

function tenCommands(step: number): ReturnType<typeof script> {
  return script(times(10, (index) => `text(await ${js(`seq ${step * 10 + index} 400`)});`).join('\n'));
}

function afterTurn(title: string, agentSteps: number, files: number): Workload {
  const words = createWords();
  const addFile = (file: number): string =>
    `*** Add File: src/part${file}.ts\n${times(40, (line) => `+export const value${line} = "${words(4)}";`).join('\n')}`;
  const steps = byThread({
    [PROMPT]: [
      [spawnAgent('scout', 'job-scout')],
      [waitForAgents()],
      [patch(times(files, addFile).join('\n'))],
      [run('true')],
      [say('Finished.')],
    ],
    'job-scout': [
      ...times(agentSteps, (step) => [say(markdown(15), { phase: 'commentary', chunk: 1e6 }), tenCommands(step)]),
      [say('Scouted.')],
    ],
    'job-side': [[say('Side answer.')]],
  });
  return {
    title,
    world: { june: false, steps },
    commands: frontEnds,
    measure: (command, world) =>
      inSession(async (terminal) => {
        const { ms = Number.NaN } = await timeTurn(terminal);
        const isOurs = command === OURS;
        const diff = await timeCommand(terminal, isOurs ? '/diff tree' : '/diff', /(D I F F|Diff +×).*value0 =/s);
        terminal.press(terminal.visible().includes('esc close') ? KEY.esc : 'q');
        const side = await timeCommand(terminal, '/side job-side', 'Side answer.');
        // These change the thread, so they come after all that is compared.
        const own = isOurs && (await timeOwn(terminal));
        return { 'the turn, ms': ms, '/diff, ms': diff, '/side until its answer, ms': side, ...own };
      })(command, world),
  };
}

/** What Codex's TUI lacks, or does in a way that has no event in common with ours. */
async function timeOwn(terminal: Terminal): Promise<Figures> {
  // It closes the side conversation.
  terminal.press(KEY.ctrl('c'));
  await sleep(500);
  const agent = await timeKeys(terminal, KEY.altRight, /Scouted\..*Agent scout/s);
  terminal.press('q');
  return {
    'open the agent, ms': agent,
    '/summary, ms': await timeCommand(terminal, '/summary', 'Final answer'),
    '/export, ms': await timeCommand(terminal, '/export saved.md', 'Saved conversation'),
    '/undo until it asks, ms': await timeCommand(terminal, '/undo', 'Undo the changes'),
    '/undo until it is done, ms': await sleep(1000).then(() => timeKeys(terminal, 'y', 'Undid the changes')),
    '/fork, ms': await timeCommand(terminal, '/fork', 'Thread forked from'),
  };
}

async function timeCommand(terminal: Terminal, text: string, wanted: Wanted): Promise<number> {
  await sleep(500);
  await draftPrompt(terminal, text);
  return timeKeys(terminal, KEY.enter, wanted);
}
