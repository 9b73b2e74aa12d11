// Asks real Codex how it classifies each line of fixtures/commands.txt (`⏎` stands for a newline).
// Every command needs approval and is declined, so none of them runs. CODEX_INK_TEST_CODEX picks another release.
import fs from 'node:fs';
import path from 'node:path';
import { connect, type Message, textInput } from '../test/support/app-server.js';
import { CODEX_VERSION, PROJECT } from '../test/support/paths.js';
import { run } from '../test/support/steps.js';
import { createWorld } from '../test/support/world.js';

const CALLS_PER_STEP = 20;
const ESCALATED = { sandbox_permissions: 'require_escalated', justification: 'To be declined.' };

const lines = fs.readFileSync(path.join(PROJECT, 'fixtures/commands.txt'), 'utf8').trimEnd().split('\n');
const calls = lines.map((line) => run(line.replaceAll('⏎', '\n'), ESCALATED));
const steps = Array.from({ length: Math.ceil(calls.length / CALLS_PER_STEP) }, (_, index) =>
  calls.slice(index * CALLS_PER_STEP, (index + 1) * CALLS_PER_STEP),
);

const world = await createWorld({ steps, june: true, approval: 'on-request', sandbox: 'read-only' });
const records = new Set<string>();
const server = await connect(world, (direction, message) => direction === 'in' && onMessage(message));
const started = await server.request('thread/start', {});
await server.request('turn/start', { threadId: started?.thread?.id, input: textInput('Go') });

async function onMessage({ id, method, params }: Message): Promise<void> {
  if (method?.endsWith('requestApproval')) server.send({ id, result: { decision: 'decline' } });
  if (method === 'item/started' && params?.item?.command) {
    const record = JSON.stringify(params.item, ['command', 'commandActions', 'type', 'name', 'path', 'query']);
    records.add(`${record.replaceAll(world.root, '/home/dev')}\n`);
  }
  if (method !== 'turn/completed') return;
  fs.writeFileSync(path.join(PROJECT, `fixtures/codex-${CODEX_VERSION}/actions.jsonl`), [...records].sort().join(''));
  console.log(`Recorded ${records.size} of ${lines.length} commands from Codex ${CODEX_VERSION}.`);
  await server.close();
  world.close();
}
