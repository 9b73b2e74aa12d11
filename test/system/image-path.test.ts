import { hostname } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { findImage } from '../../src/system/image-path.js';
import { Typist } from '../input/typist.js';
import { scratchFolder } from './scratch.js';

const FILES = { 'my pic.PNG': '', "it's (1).png": '', 'b.jpg': '', 'my notes.txt': '' };

function drop(pasted: string) {
  const folder = scratchFolder(FILES);
  const typist = new Typist({ imagePath: (name) => findImage(name, folder) });
  const [message] = typist
    .paste(pasted.replaceAll('DIR', folder).replaceAll('ESCAPED', folder.replace(/[^\w/]/g, '\\$&')))
    .type('<enter>').messages;
  return { text: message?.text.replaceAll(folder, 'DIR'), images: message?.images.map((file) => path.basename(file)) };
}

test.each([
  ['my pic.PNG', ['my pic.PNG']],
  ['ESCAPED/my\\ pic.PNG ', ['my pic.PNG']],
  ["'DIR/it'\\''s (1).png' ", ["it's (1).png"]],
  [`'DIR/it'"'"'s (1).png'`, ["it's (1).png"]],
  ["ESCAPED/it\\'s\\ \\(1\\).png", ["it's (1).png"]],
  ["$'DIR/it\\'s (1).png'", ["it's (1).png"]],
  ["& 'DIR/it''s (1).png'", ["it's (1).png"]],
  [`"DIR/it's (1).png" 'DIR/my pic.PNG' ESCAPED/b.jpg`, ["it's (1).png", 'my pic.PNG', 'b.jpg']],
  ['DIR/my pic.PNG\nDIR/b.jpg\n', ['my pic.PNG', 'b.jpg']],
  ['DIR/my pic.PNG DIR/b.jpg', ['my pic.PNG', 'b.jpg']],
  [`file://DIR/my%20pic.PNG\nfile://${hostname()}DIR/b.jpg`, ['my pic.PNG', 'b.jpg']],
  ['DIR/b.jpg '.repeat(40), Array(40).fill('b.jpg')],
])('drop %# attaches its images', (pasted, images) => {
  expect(drop(pasted)).toEqual({ text: images.map((_, index) => `[Image #${index + 1}]`).join(' '), images });
});

test('a file that is dropped with an image stays a path', () => {
  expect(drop("'DIR/b.jpg' 'DIR/my notes.txt'")).toEqual({ text: '[Image #1] "DIR/my notes.txt"', images: ['b.jpg'] });
});

test.each(['look at DIR/b.jpg', 'DIR/b.jpg is wrong', 'gone.png', 'b.jpg/a.png', 'file://host/%.png'])(
  '%j stays text',
  (pasted) => expect(drop(pasted)).toEqual({ text: pasted, images: [] }),
);

test('a URL names an image too', () => {
  const file = path.join(scratchFolder(FILES), 'b.jpg');
  expect(findImage(pathToFileURL(file).href, '/')).toBe(file);
});
