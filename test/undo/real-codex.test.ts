import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createAppServerDecoder } from '../../src/protocol/app-server/decode.js';
import type { Event } from '../../src/protocol/event.js';
import { createRolloutDecoder } from '../../src/protocol/rollout/decode.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { updateAll } from '../../src/run/update.js';
import { applyUndo } from '../../src/undo/apply.js';
import { planUndo } from '../../src/undo/plan.js';
import { connect, textInput } from '../support/app-server.js';
import { openWorld } from '../support/session.js';
import { patch, run, say } from '../support/steps.js';
import type { WorldOptions } from '../support/world.js';
import { treeOf } from './tree.js';

const files = {
  'crlf.txt': 'a\r\nb\r\nc\r\n',
  'cr.txt': 'a\rb\nc\nd\n',
  'no-newline.txt': 'a\nb\nc\nd\ne',
  'bom.txt': '\ufeffa\nb\n',
  'empty.txt': '',
  'run.sh': 'echo 1\n',
  'target.txt': 'target\n',
  'old/gone.txt': 'é\r\nno newline',
  'from.txt': 'one\ntwo\n',
  'precious file.txt': 'precious\r\nbytes',
};

/** Lets real Codex apply the patches in one turn. */
async function afterPatches(options: WorldOptions, patches: readonly string[]) {
  const steps = [[run('cat bom.txt')], [run('true')], ...patches.map((body) => [patch(body)]), [say('Done.')]];
  const world = await openWorld({ ...options, files, steps, prepare: 'chmod +x run.sh; ln -s target.txt link' });
  const { cwd } = world;
  const original = treeOf(cwd);
  const decode = createAppServerDecoder();
  const events: Event[] = [];
  let turnDiff = '';
  const client = await connect(world, (direction, message) => {
    if (direction === 'in') events.push(...decode(message).map((event) => ({ ...event, at: Date.now() })));
    if (message.method === 'turn/diff/updated') turnDiff = (message.params as { diff: string }).diff;
  });
  const threadId = (await client.request('thread/start', { cwd }))?.thread?.id;
  await client.request('turn/start', { threadId, input: textInput('Go') });
  await expect.poll(() => events.some(({ type }) => type === 'turnEnded'), { timeout: 30_000 }).toBe(true);
  await client.close();
  const decodeRecord = createRolloutDecoder();
  const records = readFileSync(world.rollouts()[0] ?? '', 'utf8')
    .trim()
    .split('\n');
  const resumed = updateAll(
    EMPTY_RUN,
    records.flatMap((line) => decodeRecord(JSON.parse(line))),
  ).committed;
  return { original, resumed, source: { cwd, cells: updateAll(EMPTY_RUN, events).committed, turnDiffs: [turnDiff] } };
}

describe.each([{ june: false }, { june: true }])('patches that Codex applied (%j)', (options) => {
  it('are taken back byte for byte, even one that failed half way', async () => {
    const { original, resumed, source } = await afterPatches(options, [
      '*** Update File: crlf.txt\n@@\n-b\n+B\n*** Update File: cr.txt\n@@\n-c\n+C',
      '*** Update File: no-newline.txt\n@@\n-a\n+A\n*** Update File: bom.txt\n@@\n-b\n+B',
      '*** Update File: empty.txt\n@@\n+full\n*** Update File: run.sh\n@@\n-echo 1\n+echo 2',
      '*** Update File: link\n@@\n-target\n+through the link',
      '*** Update File: target.txt\n@@\n-through the link\n+directly\n*** Delete File: old/gone.txt',
      '*** Update File: from.txt\n*** Move to: new/deep/to.txt\n@@\n-one\n+1',
      '*** Add File: new/added.txt\n+first\n*** Update File: new/deep/to.txt\n@@\n-two\n+2',
      '*** Update File: new/added.txt\n@@\n-first\n+second',
      '*** Add File: half.txt\n+x\n*** Add File: target.txt/impossible\n+y',
    ]);
    const plan = planUndo(source);
    expect(plan).toMatchObject({ conflicts: [], commands: ['true'], files: { length: 12 } });
    expect(planUndo({ cwd: source.cwd, cells: resumed }).files).toEqual(plan.files);
    expect(applyUndo(plan)).toBeUndefined();
    expect(treeOf(source.cwd)).toEqual(original);
  });

  it('give back the files that an add and a move overwrote', async () => {
    const { original, source } = await afterPatches(options, [
      '*** Update File: crlf.txt\n@@\n-b\n+B',
      '*** Add File: crlf.txt\n+replaced\n*** Add File: precious file.txt\n+new\n*** Add File: fresh.txt\n+fresh',
      '*** Update File: from.txt\n*** Move to: bom.txt\n@@\n-one\n+1',
    ]);
    expect(applyUndo(planUndo(source))).toBeUndefined();
    expect(treeOf(source.cwd)).toEqual(original);
  });
});
