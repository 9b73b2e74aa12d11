import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/paths.js';
import { scratchFolder } from '../system/scratch.js';
import { runCli } from './run-cli.js';

const REPORTING_CACHES = `const vm = require('node:vm');
vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    console.error(this.cachedDataRejected === false ? 'taken' : 'refused: ' + options.filename);
  }
};`;

// A cache that is refused breaks nothing, so only this would tell that every launch had become slow.
test("V8 takes every chunk's code cache, though Node's own modules load in between under other flags", async () => {
  const rollout = path.join(PROJECT, 'fixtures/codex-0.177.4/script.rollout.jsonl');
  const preload = path.join(scratchFolder(), 'report.cjs');
  writeFileSync(preload, REPORTING_CACHES);
  const { stdout, stderr } = await runCli(['show', rollout], { env: { NODE_OPTIONS: `--require "${preload}"` } });
  expect(stdout).toContain('Turn completed');
  expect(new Set(stderr.trim().split('\n'))).toEqual(new Set(['taken']));
});
