import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test } from 'vitest';
import { answer } from '../support/answer.js';
import { openSession } from '../support/session.js';
import { run, say } from '../support/steps.js';

test('a command reaches a host only once that is approved', async (context) => {
  let visits = 0;
  const server = createServer((_, response) => response.end(`visit ${++visits}`)).listen(0, '127.0.0.1');
  context.onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const { terminal } = await openSession(
    {
      approval: 'on-request',
      prompt: 'Go',
      sandbox: 'workspace-write',
      // Codex asks about hosts only where an administrator has turned its proxy on.
      chatgpt: {
        requirements:
          '[experimental_network]\nenabled = true\nallow_local_binding = true\nallow_upstream_proxy = false',
      },
      config: '[sandbox_workspace_write]\nnetwork_access = true',
      steps: [[run(`curl -sS --noproxy '' http://127.0.0.1:${port}/`)], [say('Finished.')]],
    },
    context,
  );
  await terminal.waitFor('Host: 127.0.0.1 (http)');
  context.expect(visits).toBe(0);
  await answer(terminal, 'Yes, just this once', 'y');
  await terminal.waitFor(/You approved codex network access to 127.0.0.1 this time[\s\S]*visit 1/);
});
