import { expect, test } from 'vitest';
import { questionPicker } from '../../src/dialogs/question-picker.js';
import type { Event } from '../../src/protocol/event.js';
import { messageTraits, withAnswers } from '../../src/protocol/questions.js';
import { pinnedQuestionLines } from '../../src/view/questions.js';
import { begin, complete, end, message, reduce } from '../run/events.js';
import { draw, texts, VIEW } from '../view/cells.js';
import { paste, resultOf } from './drive.js';

const { questions = [] } = messageTraits({
  id: 'call_0_0',
  questions: [{ title: 'Which database?', options: ['Postgres', 'SQLite'] }, { title: 'Name?' }],
});
const ASKED = [begin(), complete({ kind: 'message', id: 'm', text: 'Which database?', questions })];
/** As the TUI of Codex 0.177.4 sent it. */
const REPLY = String.raw`<send_user_message_question_reply>
[{"answer":"Postgres","question":"Which database?","questionItemId":"[\"request_user_input_async\",\"call_0_0\",0]"}]
</send_user_message_question_reply>`;

const says = (text: string): Event => complete({ kind: 'user', id: 'u', text });

test("an answer is the message that Codex's TUI sends, and Esc keeps those given so far", () => {
  expect(resultOf(questionPicker(questions), ['enter', 'esc'])).toBe(REPLY);
  expect(resultOf(questionPicker(questions), ['esc'])).toBeUndefined();
});

test.each([
  [['3', paste('Redis'), 'enter', 'enter', paste('shop'), 'enter'], 'Re: Which database?\nRedis\n\nRe: Name?\nshop'],
  [['3', 'esc', '2', '2'], 'Re: Which database?\nSQLite'],
  [['4', '1', 'x', 'enter'], 'Re: Name?\nx'],
])('%j answers %j', (moves, words) => {
  expect(withAnswers({ text: resultOf(questionPicker(questions), moves) ?? '' }).text).toBe(words);
});

test('an answer reads as one, and unpins only its own question', () => {
  const { run, cells } = reduce([...ASKED, says(REPLY)]);
  expect(cells.slice(1).flatMap((cell) => draw(cell))).toEqual(['', '› Re: Which database?', '  Postgres', '']);
  expect(texts(pinnedQuestionLines(run.questions, VIEW, 'shift + ←'))).toEqual([
    '? 1 question · shift + ← to answer',
    '  ↳ Name?',
  ]);
});

test.each<[string, Event[], number]>([
  ['a steer', [says('Hurry')], 2],
  ['the end of the turn', [end()], 2],
  ["a steer in a goal's turn", [end(), begin('t2'), complete(message('n', 'On it.')), says('Hurry')], 2],
  ['an answer that opens a turn', [end(), begin('t2'), says(REPLY)], 1],
  ['a new prompt', [end(), begin('t2'), says('Something else')], 0],
])('the questions that are left after %s', (_, events, left) => {
  expect(reduce([...ASKED, ...events]).run.questions).toHaveLength(left);
});
