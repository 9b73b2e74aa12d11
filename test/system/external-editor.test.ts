import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { editExternally } from '../../src/system/external-editor.js';
import { scratchFolder } from './scratch.js';

test('the editor gets its arguments and a private file, which is then removed', async () => {
  const folder = scratchFolder({
    edit: 'printf "\\r\\n%s\\n%s\\n%s\\n" "$1" "$(ls -l "$2" | cut -c1-10)" "$2" >> "$2"',
  });
  const edited = await editExternally('draft', { VISUAL: `'${folder}/edit' --wait`, EDITOR: 'false' });
  const lines = edited.split('\n');
  expect(lines).toEqual(['draft', '--wait', '-rw-------', expect.stringMatching(/\.md$/)]);
  expect(existsSync(lines[3] ?? '')).toBe(false);
});

test('a missing or failing editor is named', async () => {
  await expect(editExternally('draft', { VISUAL: ' ' })).rejects.toThrow('set $VISUAL or $EDITOR');
  await expect(editExternally('draft', { EDITOR: 'false' })).rejects.toThrow('false ended with exit code 1');
});
