import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { COMMANDS } from '../../src/ui/commands/table.js';

it('the manual lists every slash command, its argument, and whether it works during a turn', () => {
  const manual = readFileSync(new URL('../../docs/slash-commands.md', import.meta.url), 'utf8');
  const rows = [...manual.matchAll(/^\| `(\/.*?)` \|.*\| (yes|no) \|$/gm)];
  const documented = rows.map(([, usage = '', during]) => `${usage.replaceAll('\\', '')} ${during}`);
  const actual = COMMANDS.map(
    ({ name, argument, works }) =>
      `/${name}${argument ? ` [${argument.name}]` : ''} ${works === 'when idle' ? 'no' : 'yes'}`,
  );
  expect(documented.sort()).toEqual(actual.sort());
});
