import { test } from 'vitest';
import { processTree, type RunningProcess, stillRunning } from '../support/processes.js';
import { openSession } from '../support/session.js';
import { gate, run, say } from '../support/steps.js';
import { KEY, type Terminal } from '../support/terminal.js';

function findProcess({ pid }: Terminal, name: string): RunningProcess[] {
  return processTree(pid).filter(({ command }) => command === name);
}

test.concurrent('Esc ends the awaited command but not a background terminal, which /stop ends', async (context) => {
  const steps = [[run('sleep 601', { yield_time_ms: 250 })], [run('sleep 602')]];
  const { terminal } = await openSession({ steps, prompt: 'Serve', unifiedExec: true }, context);
  await terminal.waitFor(/Running sleep 602.*1 background terminal running/s);
  const [background, awaited] = [findProcess(terminal, 'sleep 601'), findProcess(terminal, 'sleep 602')];
  context.expect([...background, ...awaited]).toHaveLength(2);
  terminal.press(KEY.esc);
  await terminal.waitFor(/Conversation interrupted.*1 background terminal running/s);
  await context.expect.poll(() => stillRunning(awaited)).toEqual([]);
  context.expect(stillRunning(background)).toHaveLength(1);
  terminal.submit('/stop');
  await terminal.waitForGone('background terminal running');
  await context.expect.poll(() => stillRunning(background)).toEqual([]);
});

test.concurrent('a ! command shows its exit code, can be interrupted, and never calls the model', async (context) => {
  const { terminal, world } = await openSession({}, context);
  terminal.submit('!echo wrong; exit 3');
  await terminal.waitFor('You ran echo wrong; exit 3 (exit 3)\n  └ wrong');
  await terminal.waitForGone('esc to interrupt');
  terminal.submit('!sleep 603');
  await context.expect.poll(() => findProcess(terminal, 'sleep 603')).toHaveLength(1);
  terminal.press(KEY.esc);
  await terminal.waitFor('Interrupted sleep 603');
  await context.expect.poll(() => findProcess(terminal, 'sleep 603')).toEqual([]);
  context.expect(world.model.requests).toEqual([]);
});

test.concurrent('a ! command during a turn does not end the turn', async (context) => {
  const { terminal, world } = await openSession(
    { steps: [[gate('answer'), say('Finished.')]], prompt: 'Think' },
    context,
  );
  await world.model.reached('answer');
  terminal.submit('!echo aside');
  await terminal.waitFor(/You ran echo aside.*esc to interrupt/s);
  world.model.open('answer');
  await terminal.waitFor('Finished.');
  context.expect(terminal.text().match(/You ran/g)).toHaveLength(1);
});
