import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkoutOf } from '../../src/system/checkout.js';
import { writeFiles } from '../support/world.js';

test('a checkout has a .git with a HEAD or a link in it, and an empty one is passed over', () => {
  const root = mkdtempSync(path.join(tmpdir(), 'checkout-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFiles(root, { '.git/HEAD': 'ref: refs/heads/main\n', 'linked/.git': 'gitdir: elsewhere\n' });
  mkdirSync(path.join(root, 'sandboxed/.git'), { recursive: true });
  expect(checkoutOf(path.join(root, 'sandboxed'))).toBe(root);
  expect(checkoutOf(path.join(root, 'linked/src'))).toBe(path.join(root, 'linked'));
});
