import { test } from 'vitest';
import { openSession, type Session } from '../support/session.js';
import { dropStream, gate, httpError, promptsIn, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';

async function queue({ terminal }: Session, text: string): Promise<void> {
  terminal.paste(text);
  terminal.press(KEY.tab);
  await terminal.waitFor(`↳ ${text}`);
}

function promptsSent({ world }: Session): string[] {
  const last = world.model.requests.at(-1);
  return last ? promptsIn(last) : [];
}

test.concurrent('queued messages are sent one a turn, in order', async (context) => {
  const steps = [[gate('first'), say('One.')], [say('Two.')], [say('Three.')]];
  const session = await openSession({ steps, prompt: 'Start', rows: 60 }, context);
  await session.world.model.reached('first');
  await queue(session, 'Second');
  await queue(session, 'Third');
  session.world.model.open('first');
  await session.terminal.waitFor(/One\..*› Second.*Two\..*› Third.*Three\./s);
  context.expect(promptsSent(session)).toEqual(['Start', 'Second', 'Third']);
});

// The default model takes a steer at once, so only June's leaves one waiting.
test.concurrent('Esc sends a waiting steer at once', async (context) => {
  const steps = [[run('sleep 9')], [say('Steered.')]];
  const session = await openSession({ june: true, steps, prompt: 'Start', gatedSleep: true }, context);
  await session.terminal.waitFor('Running sleep 9');
  session.terminal.submit('Change course');
  await session.terminal.waitFor('↳ Change course');
  session.terminal.press(KEY.esc);
  await session.terminal.waitFor(/Model interrupted to submit steer instructions.*› Change course.*Steered\./s);
  context.expect(promptsSent(session)).toEqual(['Start', 'Change course']);
});

test.concurrent('Esc puts queued messages back ahead of the draft, unsent', async (context) => {
  const session = await openSession({ steps: [[run('sleep 9')]], prompt: 'Start', gatedSleep: true }, context);
  await session.terminal.waitFor('Running sleep 9');
  await queue(session, 'Queued');
  session.terminal.paste('Draft');
  session.terminal.press(KEY.esc);
  await session.terminal.waitFor(/Conversation interrupted.*› Queued\n {2}Draft/s);
  context.expect(promptsSent(session)).toEqual(['Start']);
});

test.concurrent('a turn that fails loses no queued message', async (context) => {
  const steps = [[gate('fail'), dropStream()], [httpError(400, 'Out of order.')]];
  const session = await openSession({ steps, prompt: 'Start' }, context);
  await session.world.model.reached('fail');
  await queue(session, 'Queued');
  session.world.model.open('fail');
  await session.terminal.waitFor(/■ Out of order\..*› Queued/s);
  context.expect(session.terminal.text().match(/Queued/g)).toHaveLength(1);
});
