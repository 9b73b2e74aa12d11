import { describe, expect, test } from 'vitest';
import { insertText, restoreMessages, withDraft } from '../../src/input/composer/draft.js';
import { fileQuery, withFileMatches } from '../../src/input/composer/popup.js';
import { draftText, isEmpty } from '../../src/input/composer/state.js';
import { loadKeymap } from '../../src/input/keymap.js';
import { CONTEXT, Typist } from './typist.js';

const BIG = ' x\x1b\n'.repeat(300);

function intentsOf(typist: Typist): string[] {
  return typist.intents.map(({ type }) => type);
}

describe('sending', () => {
  test('Enter submits, Tab queues, a blank draft does neither, and the kill buffer lives on', () => {
    const typist = new Typist().type(' <enter>one two<ctrl-w><enter><ctrl-y><tab>');
    expect(typist.intents).toMatchObject([
      { type: 'submit', message: { text: 'one' } },
      { type: 'queue', message: { text: 'two' } },
    ]);
    expect(isEmpty(typist.composer)).toBe(true);
  });

  test.each([
    ['/nope now', 'command'],
    ['/etc/hosts is wrong', 'prompt'],
    [' /model', 'prompt'],
    ['!echo $deploy', 'shell'],
  ])('%j is a %s', (text, kind) => {
    expect(new Typist().type(`${text}<enter>`).messages).toEqual([{ kind, text: text.trim(), images: [], skills: [] }]);
  });

  test('a folded paste is never run, even after it is restored', () => {
    const typist = new Typist().paste(`!${BIG}`).type('<enter>');
    typist.apply((composer) => restoreMessages(composer, typist.messages)).type('<enter>');
    expect(typist.messages.map(({ kind }) => kind)).toEqual(['prompt', 'prompt']);
  });

  test('keys follow the keymap', () => {
    const keymap = loadKeymap({ composer: { submit: 'f5' }, editor: { kill_whole_line: 'f6' } });
    expect(new Typist({ keymap }).type('a<enter>b<enter>c<up><f6><f5>').messages).toMatchObject([{ text: 'a\nc' }]);
  });

  test("the application's keys are left to it", () => {
    const typist = new Typist().type('<ctrl-d><ctrl-c>a<esc><ctrl-t><shift-tab><shift-left><ctrl-v><ctrl-d>');
    expect(intentsOf(typist)).toEqual(Array(7).fill('unhandled'));
    expect(typist.shown).toBe('a|');
  });

  test.each(['<esc>', '<backspace>'])('%s leaves an empty shell line', (key) => {
    const typist = new Typist().type('!ls<ctrl-u>');
    expect(typist.composer.shell).toBe(true);
    expect(isEmpty(typist.type(key).composer)).toBe(true);
    expect(typist.intents).toEqual([]);
  });
});

describe('placeholders', () => {
  test('a large paste is sent as it came, and moves, cuts and yanks as one character', () => {
    const typist = new Typist()
      .type('a')
      .paste(BIG)
      .type('<left>b<ctrl-k><enter><ctrl-y><ctrl-y><ctrl-y><backspace><enter>');
    expect(typist.messages.map(({ text }) => text)).toEqual(['ab', BIG + BIG]);
  });

  test('images are numbered as they stand, and a deleted one is not sent', () => {
    const typist = new Typist().paste('a.png').paste('b.png').type('<home><delete><end>look<enter>');
    expect(typist.messages).toMatchObject([{ text: '[Image #1] look', images: ['/images/b.png'] }]);
  });

  test('an edited draft keeps the images that it still names', () => {
    const typist = new Typist()
      .paste('a.png')
      .paste('b.png')
      .apply((composer) => withDraft(composer, 'only [Image #2]'));
    expect(typist.type('<enter>').messages).toMatchObject([{ text: 'only [Image #1]', images: ['/images/b.png'] }]);
  });

  test('a huge draft is folded, and loses nothing', () => {
    const text = 'word '.repeat(200_000);
    const { composer } = new Typist().apply((empty) => withDraft(empty, text));
    expect(composer.editor.text.length).toBeLessThan(10);
    expect(draftText(composer)).toBe(text);
  });

  test('pasted text cannot pose as a placeholder or carry an escape', () => {
    expect(draftText(new Typist().paste(BIG).paste('\u{e0200}\x1b[2Jok').composer)).toBe(`${BIG}ok`);
  });

  test('restored messages go ahead of the draft, with their images', () => {
    const typist = new Typist().paste('a.png').type('one<tab>two $deploy <tab>').paste('b.png').paste(BIG);
    typist.apply((composer) => restoreMessages(composer, typist.messages)).type('<enter>');
    expect(typist.messages.at(-1)).toMatchObject({
      text: `[Image #1] one\ntwo $deploy\n[Image #2] ${BIG}`,
      images: ['/images/a.png', '/images/b.png'],
      skills: [{ name: 'deploy' }],
    });
  });

  test('a restored shell line stays one only when it is alone', () => {
    const { messages } = new Typist().type('!ls<tab>then tidy up<tab>');
    const kindAfter = (count: number): unknown =>
      new Typist().apply((composer) => restoreMessages(composer, messages.slice(0, count))).type('<enter>').messages[0]
        ?.kind;
    expect([1, 2].map(kindAfter)).toEqual(['shell', 'prompt']);
  });
});

describe('popups', () => {
  test.each([
    ['/m<enter>', '/model'],
    ['/m<shift-tab><down><enter>', '/mention'],
    ['/<up><enter>', '/plan'],
    ['/plan<enter>', '/plan'],
    ['/MO<tab>fast<enter>', '/model fast'],
    ['/m<esc><enter>', '/m'],
    ['/m<esc>e<enter>', '/mention'],
    ['pay $5<enter>', 'pay $5'],
  ])('%s sends %j', (keys, text) => {
    expect(new Typist().type(keys).intents).toMatchObject([{ type: 'submit', message: { text } }]);
  });

  test.each(['<esc>', '<ctrl-c>'])('%s closes one, and does nothing else', (key) => {
    const typist = new Typist().type(`/m${key}`);
    expect([typist.composer.popup, typist.shown, typist.intents]).toEqual([undefined, '/m|', []]);
  });

  test('$ completes a skill, which is sent once', () => {
    const [message] = new Typist().type('use $pt<tab>and $pdf-tools, twice<enter>').messages;
    expect(message).toMatchObject({
      text: 'use $pdf-tools and $pdf-tools, twice',
      skills: [{ name: 'pdf-tools', path: '/skills/pdf' }],
    });
  });

  test('@ completes a file, quoted if need be, and never one in .git', () => {
    const typist = new Typist()
      .type('see ')
      .apply((composer) => insertText(composer, '@'))
      .type('ab');
    expect(fileQuery(typist.composer)).toBe('ab');
    typist.apply((composer) => withFileMatches(composer, 'ab', ['.git/ab', 'my dir/a b.txt'])).type('<enter>');
    expect(typist.shown).toBe('see "my dir/a b.txt" |');
    expect(fileQuery(typist.type('me@host').composer)).toBeUndefined();
  });

  test('skills that arrive after the $ word was typed are offered', () => {
    const typist = new Typist({ skills: [] }).type('$dep');
    typist.context = CONTEXT;
    expect(typist.type('<tab>').shown).toBe('$deploy |');
  });

  test('Tab waits for matches, and queues once there are none', () => {
    const typist = new Typist().type('ask @bob<tab>');
    expect(typist.intents).toEqual([]);
    typist.apply((composer) => withFileMatches(composer, 'bob', [])).type('<tab>');
    expect(typist.intents).toMatchObject([{ type: 'queue', message: { text: 'ask @bob' } }]);
  });

  test('matches for an older query count only while they still match', () => {
    const typist = new Typist()
      .type('@a')
      .apply((composer) => withFileMatches(composer, 'a', ['a.ts', 'ab.png']))
      .type('b');
    typist.apply((composer) => withFileMatches(composer, 'a', ['late.ts'])).type('<tab><enter>');
    expect(typist.messages).toMatchObject([{ text: '[Image #1]', images: ['/images/ab.png'] }]);
  });
});

describe('history', () => {
  const history = ['first entry', '!ls', 'two\nlines', '/model', '/model', 'second entry'];

  test.each([
    ['<up>', 'second entry'],
    ['<up><up><up>', 'two\nlines'],
    ['<up><up><up><up>', '!ls'],
    ['<up>'.repeat(9), 'first entry'],
    ['<up><up><down>', 'second entry'],
    ['<up><down>', ''],
    ['<up>!<up><up>', 'second entry!'],
    ['draft<up><up>', 'draft'],
    ['<ctrl-r>ENT<enter>', 'second entry'],
    ['<ctrl-r>ent<ctrl-r><ctrl-r><enter>?', 'first entry?'],
    ['<ctrl-r>ent<ctrl-r><ctrl-s>', 'second entry'],
    ['<ctrl-r>mod<ctrl-r><ctrl-s>', '/model'],
    ['draft<ctrl-r>ent<esc>', 'draft'],
    ['draft<ctrl-r>ent(<enter>x', 'draft'],
  ])('%s shows %j', (keys, text) => {
    const typist = new Typist({ history }).type(keys);
    expect([draftText(typist.composer), typist.intents]).toEqual([text, []]);
  });

  test('Ctrl+C clears the draft into history, placeholders and all', () => {
    const typist = new Typist().paste('a.png').paste(BIG).type('<ctrl-c>');
    expect(isEmpty(typist.composer)).toBe(true);
    expect(intentsOf(typist.type('<up><enter>'))).toEqual(['remember', 'submit']);
    expect(typist.messages).toMatchObject([{ text: `[Image #1] ${BIG}`, images: ['/images/a.png'] }]);
  });
});
