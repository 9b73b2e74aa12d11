import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { findImage } from '../../src/system/image-path.js';
import { scratchFolder } from './scratch.js';

test('an image is found however a terminal spells its path, and other text is not one', () => {
  const folder = scratchFolder({ 'my pic.PNG': '', 'notes.txt': '' });
  const file = path.join(folder, 'my pic.PNG');
  for (const pasted of ['my pic.PNG', 'my\\ pic.PNG ', `'${file}'\n`, pathToFileURL(file).href])
    expect(findImage(pasted, folder)).toBe(file);
  for (const pasted of ['notes.txt', 'gone.png', 'notes.txt/a.png', 'a\0.png', 'file://host/%.png'])
    expect(findImage(pasted, folder)).toBeUndefined();
});
