import { test } from 'vitest';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openCli, openSharedServer, openWorld } from '../support/session.js';
import { patch, say } from '../support/steps.js';

const LINES = 1_000_000;

test.skipIf(IS_OLDEST_CODEX).for(['private', 'shared'])(
  'a patch that deletes 80 MB fits a 256 MB heap, on a %s server',
  async (kind, context) => {
    const steps = [[patch('*** Delete File: huge.txt')], [say('Finished.')]];
    const world = await openWorld({ steps, prepare: `seq -f '%079.0f' ${LINES} > huge.txt` }, context);
    if (kind === 'shared') await openSharedServer(world, context);
    const terminal = openCli(world, ['Go'], context, { env: { NODE_OPTIONS: '--max-old-space-size=256' } });
    await terminal.waitFor('Finished.', 50_000);
    context.expect(terminal.text()).toContain(`Deleted huge.txt (+0 -${LINES})`);
  },
);
