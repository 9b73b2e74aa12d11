import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Dialog } from '../../src/dialogs/dialog.js';
import { type Guard, guardRows, markHidden, markShown, routeInput } from '../../src/dialogs/guard.js';
import { selectDialog } from '../../src/dialogs/select.js';
import { trustDialog } from '../../src/dialogs/trust.js';
import { NO_TYPING, noteInput } from '../../src/dialogs/typing.js';
import type { Input } from '../../src/input/input.js';
import { lineText } from '../../src/text/line.js';
import { command, elicitation, patch, permissions, questions } from '../requests/requests.js';
import { FUZZ } from '../support/fuzz.js';
import { contextOf, inputOf, paste } from './drive.js';

const context = contextOf();
const prefix = { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['ls'] } };
const approval = command({ availableDecisions: ['accept', 'acceptForSession', prefix, 'decline', 'cancel'] });
const tool = elicitation({ message: 'Run?', _meta: { persist: ['session', 'always'] } });
const question = { id: 'q', question: 'Which?', options: [{ label: 'One' }, { label: 'Two' }] };
const DIALOGS: Dialog<unknown>[] = [
  approval,
  tool,
  patch([{ kind: 'add', path: 'a', diff: 'x' }]),
  permissions({ network: { enabled: true } }),
  questions(question),
  trustDialog({ cwd: '/a', root: '/a' }),
  selectDialog({ title: 'Implement?', choices: [1, 2].map((value) => ({ label: 'Go', value })) }),
];

/** A number is a wait. `SHOW` paints the dialog, which takes the keys from then on, and `HIDE` covers it. */
type Move = number | string | Input;

function typed(text: string, gap = 120): Move[] {
  return [...text].flatMap((char) => [char === ' ' ? 'space' : char, gap]);
}

function session(dialog: Dialog<unknown>, moves: readonly Move[]) {
  let guard: Guard<unknown> | undefined;
  let typing = NO_TYPING;
  let now = 0;
  let draft = '';
  const sent: string[] = [];
  const compose = (input: Input): void => {
    const sends = input.type === 'key' && input.key === 'enter';
    if (sends && draft) sent.push(draft);
    draft = sends ? '' : draft + (input.text ?? '');
  };
  for (const move of [...moves, 60_000]) {
    if (typeof move === 'number') {
      if (guard?.due && guard.due.at <= now + move)
        return { answer: guard.due.result, wait: guard.due.at - typing.lastAt, draft, sent };
      now += move;
    } else if (move === 'SHOW') guard = markShown(guard ?? { dialog }, now);
    else if (move === 'HIDE') guard = guard && markHidden(guard);
    else if (guard) {
      const routed = routeInput(guard, { input: inputOf(move), at: now, typing, draftEmpty: draft === '', context });
      ({ guard, typing } = routed);
      routed.toDraft.forEach(compose);
      if (routed.answer) return { answer: routed.answer.result, wait: 0, draft, sent };
    } else {
      typing = noteInput(typing, inputOf(move), now, true);
      compose(inputOf(move));
    }
  }
  return { draft, sent };
}

const READ = ['SHOW', 2000];
const JUST_SENT = [...typed('go on'), 'enter', 1500, ...READ];
const UNTOUCHED = { draft: '', sent: [] };
const decided = (decision: unknown) => ({ answer: { response: { decision } } });

describe('a deliberate answer', () => {
  it('by y or Enter waits no longer than a blink', () => {
    for (const key of ['y', 'enter'])
      expect(session(approval, [...READ, key])).toMatchObject({ ...decided('accept'), wait: 60 });
  });

  it.each<[Move[], unknown]>([
    [[...JUST_SENT, 'y'], 'accept'],
    [[...JUST_SENT, 'y', 150, 'enter'], 'accept'],
    [[...READ, 'n'], 'cancel'],
    [['SHOW', 'esc'], 'cancel'],
    [[...READ, 'p', 300, 'enter'], prefix],
    [[...READ, '2', 5000, 'enter'], 'acceptForSession'],
    [[...READ, ...typed('jjj', 200), 'enter'], 'decline'],
    [[...READ, 'p', 300, 'backspace', 300, 'enter'], 'accept'],
    [['SHOW', 50, 'y', 1500, 'y'], 'accept'],
    [[...READ, 'ctrl-a', 300, 'j', 300, 'q', 300, 'y'], 'accept'],
  ])('%j decides', (moves, decision) => {
    expect(session(approval, moves)).toMatchObject({ ...decided(decision), draft: '' });
  });

  it('leaves the draft as it is', () => {
    const moves = [...typed('wait'), ...READ, 'shift-tab', 300, 'y'];
    expect(session(approval, moves)).toMatchObject({ ...decided('accept'), draft: 'wait' });
  });

  it('fills a form', () => {
    const form = questions(question, { ...question, id: 'r' }, { id: 's', question: 'Why?' });
    const answers = { q: { answers: ['Two'] }, r: { answers: ['One'] }, s: { answers: ['user_note: yes'] } };
    expect(session(form, [...READ, ...typed('21yes', 300), 'enter'])).toMatchObject({
      answer: { response: { answers } },
    });
  });
});

describe('nothing is decided by', () => {
  it.each<[string, Move[], object]>([
    [
      'a sentence just after a message',
      [...JUST_SENT, ...typed('yes keep the notes')],
      { draft: 'yes keep the notes', sent: ['go on'] },
    ],
    [
      'a slow typist',
      [...typed('go on', 280), 'enter', ...READ, ...typed('yes', 700)],
      { draft: 'yes', sent: ['go on'] },
    ],
    [
      'a word begun with a lasting key',
      [...READ, 'p', 9000, ...typed('lease'), 'enter'],
      { draft: '', sent: ['please'] },
    ],
    ['a pasted line', [...READ, 'y', 10, 'enter'], { draft: '', sent: ['y'] }],
    ['a pasted lasting key', [...READ, 'p', 10, 'enter'], { draft: '', sent: ['p'] }],
    ['a bracketed paste', [...READ, paste('y\n')], { draft: 'y\n', sent: [] }],
    ['a key already on its way', ['SHOW', 100, 'y'], UNTOUCHED],
    ['a double Enter', ['enter', 50, 'SHOW', 300, 'enter'], UNTOUCHED],
    ['the Enter after the editor', ['ctrl-g', 9000, ...READ, 'enter'], UNTOUCHED],
    ['a key just after the pager', [...READ, 'HIDE', 9000, 'SHOW', 100, 'enter'], UNTOUCHED],
    ['a key while it is covered', [...READ, 'HIDE', 9000, 'enter'], UNTOUCHED],
  ])('%s', (_, moves, left) => {
    expect(session(approval, moves)).toEqual(left);
  });

  it('one key for a lasting grant', () => {
    for (const key of ['a', 'p', '2', '3']) expect(session(approval, [...READ, key])).toEqual(UNTOUCHED);
    for (const key of ['2', '3']) expect(session(tool, [...READ, key])).toEqual(UNTOUCHED);
    expect(session(trustDialog({ cwd: '/a', root: '/a' }), [...READ, 'y'])).toEqual(UNTOUCHED);
  });

  const dialogs = fc.constantFrom(...DIALOGS);
  const ms = (min: number, max: number) => fc.integer({ min, max });
  const words = fc.constantFrom(
    'yes',
    'you',
    'no',
    'please',
    'always',
    'and',
    "don't",
    'run',
    'keep',
    'just',
    '1st',
    '20x',
    'a b',
    'ok',
  );
  const sentence = fc.array(words, { minLength: 1, maxLength: 4 }).map((each) => each.join(' '));

  it('a sentence, wherever in it the dialog opens and however long the pause is', () => {
    const property = fc.property(
      dialogs,
      sentence,
      fc.nat(),
      ms(0, 3_600_000),
      ms(0, 290),
      (dialog, text, cut, pause, gap) => {
        const at = 1 + (cut % text.length);
        const moves = [...typed(text.slice(0, at), gap), 'SHOW', pause, ...typed(text.slice(at), gap), 'enter'];
        expect(session(dialog, moves)).toEqual({ draft: '', sent: [text] });
      },
    );
    fc.assert(property, FUZZ);
  });

  it('a new sentence soon after a message', () => {
    const property = fc.property(
      dialogs,
      sentence,
      ms(0, 4000),
      ms(0, 5000),
      ms(0, 290),
      (dialog, text, opens, begins, gap) => {
        const moves = [...typed('go'), 'enter', opens, 'SHOW', begins, ...typed(text, gap), 'enter'];
        expect(session(dialog, moves)).toEqual({ draft: '', sent: ['go', text] });
      },
    );
    fc.assert(property, FUZZ);
  });

  it('a paste without brackets, at any time', () => {
    const property = fc.property(dialogs, sentence, ms(0, 60_000), ms(0, 50), (dialog, text, wait, gap) => {
      expect(session(dialog, ['SHOW', wait, ...typed(text, gap), 'enter'])).toEqual({ draft: '', sent: [text] });
    });
    fc.assert(property, FUZZ);
  });

  it('a key that has been held down since before', () => {
    const keys = fc.constantFrom('y', 'enter', '1', 'n', 'p', 'esc');
    const property = fc.property(
      dialogs,
      keys,
      ms(150, 660),
      ms(15, 140),
      ms(1, 30),
      (dialog, key, delay, gap, opens) => {
        const presses: Move[][] = Array.from({ length: 40 }, (_, index) => [key, index === 0 ? delay : gap]);
        presses[opens - 1]?.splice(1, 0, 'SHOW');
        expect(session(dialog, presses.flat())).not.toHaveProperty('answer');
      },
    );
    fc.assert(property, FUZZ);
  });
});

it('says how to answer while there is a draft, in place of the usual hint', () => {
  const screen = guardRows({ dialog: approval }, false, context).map(lineText).join('\n');
  expect(screen).toContain('Press shift + tab to answer');
  expect(screen).not.toContain('enter to confirm');
});
