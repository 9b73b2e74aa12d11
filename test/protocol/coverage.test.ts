import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { DECODED, ITEM_COVERAGE, NOTIFICATION_COVERAGE } from '../../src/protocol/app-server/coverage.js';
import { createAppServerDecoder } from '../../src/protocol/app-server/decode.js';
import { appServerItem } from '../../src/protocol/app-server/items.js';
import { CODEX } from '../support/paths.js';
import { openWorld } from '../support/session.js';

test('every item and notification of the installed Codex is shown, or has a reason not to be', async () => {
  const { root, cwd, env } = await openWorld();
  const out = path.join(root, 'types');
  execFileSync(CODEX, ['app-server', 'generate-ts', '--experimental', '--out', out], { cwd, env, stdio: 'ignore' });
  for (const [file, key, coverage] of [
    ['v2/ThreadItem.ts', 'type', ITEM_COVERAGE],
    ['ServerNotification.ts', 'method', NOTIFICATION_COVERAGE],
  ] as const) {
    const source = fs.readFileSync(path.join(out, file), 'utf8');
    const names = Array.from(source.matchAll(new RegExp(`"${key}": "([^"]+)"`, 'g')), ([, name]) => name);
    expect(names.length).toBeGreaterThan(10);
    expect(names.filter((name) => !coverage.some(([, known]) => known.includes(name ?? '')))).toEqual([]);
  }
});

test('an item has a cell of its own exactly when the table says so', () => {
  for (const [fate, types] of ITEM_COVERAGE) {
    for (const type of types) {
      const kind = appServerItem({ type, id: 'i' }, true)?.kind;
      expect([type, kind !== undefined, kind === 'unknown']).toEqual([type, fate === DECODED, false]);
    }
  }
});

test('each notification that the table calls decoded gives an event', () => {
  const tokens = { inputTokens: 1, outputTokens: 1 };
  const params = {
    item: { type: 'agentMessage', id: 'm', role: 'user', content: [{ text: '<goal_context>\nContinue working' }] },
    status: 'failed',
    tokenUsage: { total: tokens },
    verifications: ['trustedAccessForCyber'],
    showBufferingUi: true,
    requestId: 1,
  };
  const silent = NOTIFICATION_COVERAGE.flatMap(([fate, methods]) => (fate === DECODED ? methods : [])).filter(
    (method) => {
      const decode = createAppServerDecoder(undefined, { rawReasoning: true });
      decode({ id: 1, method: 'item/fileChange/requestApproval', params: { itemId: 'p' } });
      return decode({ method, params }).length === 0;
    },
  );
  expect(silent).toEqual([]);
});
