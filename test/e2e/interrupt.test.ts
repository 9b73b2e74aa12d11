import { expect, test, vi } from 'vitest';
import { processTree, stillRunning } from '../support/processes.js';
import { openSession } from '../support/session.js';
import { gate, promptsIn, run, say } from '../support/steps.js';
import { KEY, pasted, type Terminal } from '../support/terminal.js';

// The unambiguous spelling, which can share a read with the keys before it.
const ESC = '\x1b[27u';

async function commandsUnder(terminal: Terminal, name: string) {
  const find = () => processTree(terminal.pid).filter(({ command }) => command.startsWith(name));
  await vi.waitUntil(() => find().length > 0, 20_000);
  return find();
}

test.concurrent('Esc in the same instant as Enter stops the turn, and gives the prompt back', async (context) => {
  const { terminal } = await openSession({ steps: [[gate('never')]], ready: 'directory:' }, context);
  terminal.press(pasted('Oops') + KEY.enter + ESC);
  await terminal.waitFor(/Conversation interrupted.*\s+› Oops/);
  expect(terminal.visible()).not.toContain('esc to interrupt');
});

test.concurrent('Esc ends the command that the turn waits on, and spares one in the background', async (context) => {
  const steps = [[run('sleep 1001', { yield_time_ms: 250 })], [run('sleep 1002')]];
  const { terminal } = await openSession({ steps, unifiedExec: true, prompt: 'Go' }, context);
  await terminal.waitFor('Running sleep 1002');
  const [background, awaited] = [
    await commandsUnder(terminal, 'sleep 1001'),
    await commandsUnder(terminal, 'sleep 1002'),
  ];
  terminal.press(KEY.esc);
  await terminal.waitFor(/Interrupted sleep 1002[\s\S]*Conversation interrupted[\s\S]*1 background terminal running/);
  await context.expect.poll(() => stillRunning(awaited)).toEqual([]);
  expect(stillRunning(background)).toEqual(background);
});

test.concurrent('Ctrl+C clears the draft, then interrupts and keeps the text so far, then quits', async (context) => {
  const steps = [[say('Half a senten', { until: 'never' })]];
  const { terminal } = await openSession({ steps, prompt: 'Go' }, context);
  terminal.paste('a draft');
  await terminal.waitFor(/Half a senten[\s\S]*› a draft/);
  terminal.press(KEY.ctrl('c'));
  await terminal.waitFor(/esc to interrupt\)\s+› Ask Codex/);
  terminal.press(KEY.ctrl('c'));
  await terminal.waitFor(/• Half a senten\s+■ Conversation interrupted/);
  terminal.press(KEY.ctrl('c'));
  expect(await terminal.exited).toMatchObject({ exitCode: 0 });
  expect(terminal.text()).toMatch(/To continue this session, run codex-ink resume [\da-f-]+/);
});

// The default model takes a steer at once, so only June's leaves one waiting.
test.concurrent('Esc sends a waiting steer at once, and otherwise returns queued messages', async (context) => {
  const steps = [[run('sleep 1004')], [say('Steered, ', { until: 'never' })]];
  const { terminal, world } = await openSession({ june: true, steps, prompt: 'Go' }, context);
  await terminal.waitFor('Running sleep 1004');
  terminal.press(pasted('A steer') + KEY.enter + pasted('For later') + KEY.tab);
  await terminal.waitFor(/↳ A steer[\s\S]*↳ For later/);
  terminal.press(KEY.esc);
  await terminal.waitFor(
    /Model interrupted to submit steer instructions[\s\S]*› A steer[\s\S]*Steered,[\s\S]*↳ For later/,
  );
  terminal.press(KEY.esc);
  await terminal.waitFor(/Conversation interrupted.*\s+› For later/);
  expect(world.model.requests.map(promptsIn)).toEqual([['Go'], ['Go', 'A steer']]);
});

test.concurrent("Esc ends a `!` command's children, which Codex leaves running", async (context) => {
  const { terminal } = await openSession({ prompt: '!sleep 1005; true' }, context);
  await terminal.waitFor('Running sleep 1005');
  const sleeping = await commandsUnder(terminal, 'sleep 1005');
  terminal.press(KEY.esc);
  await terminal.waitFor('Interrupted sleep 1005');
  await context.expect.poll(() => stillRunning(sleeping)).toEqual([]);
});

test.concurrent('the death of Codex ends the command that it was running', async (context) => {
  const { terminal } = await openSession({ steps: [[run('sleep 1006; true')]], prompt: 'Go' }, context);
  await terminal.waitFor('Running sleep 1006');
  const sleeping = await commandsUnder(terminal, 'sleep 1006');
  // The status row's clock tells that the command has run for long enough to be noted.
  const seconds = (screen: string) => Number(/\((\d+)s •/.exec(screen)?.[1]);
  const startedBy = seconds(terminal.visible());
  await terminal.waitFor((screen) => seconds(screen) > startedBy + 1);
  process.kill(processTree(terminal.pid).find(({ command }) => command.includes('app-server'))?.pid ?? NaN, 'SIGKILL');
  await terminal.waitFor('Unfinished sleep 1006');
  await context.expect.poll(() => stillRunning(sleeping)).toEqual([]);
});
