import type { Question } from '../protocol/items.js';
import type { CellOf } from '../run/cells.js';
import { BOLD, CYAN, DIM, type Line, PLAIN, span, textLines } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { callHeader, callLines } from './call.js';
import type { ViewContext } from './context.js';
import { plural } from './format.js';
import { firstLine, hanging, wrapBlock, wrapText } from './rows.js';

/** How Codex tells a note that the user typed from an option that they chose. */
const NOTE_PREFIX = 'user_note: ';
const MOST_PINNED = 3;

/** The unanswered questions, to pin above the composer. `answerKey` is absent where they cannot be answered. */
export function pinnedQuestionLines(questions: readonly Question[], view: ViewContext, answerKey?: string): Line[] {
  if (questions.length === 0) return [];
  const hint = answerKey ? [span(` · ${answerKey} to answer`, DIM)] : [];
  const header = [span('? ', { ...BOLD, ...CYAN }), span(plural(questions.length, 'question'), BOLD), ...hint];
  const titles = questions.slice(0, MOST_PINNED).map(({ title }) => [span(`  ↳ ${firstLine(title)}`, DIM)]);
  return [header, ...titles].map((row) => truncateLine(row, view.width));
}

export function questionsLines(cell: CellOf<'questions'>, view: ViewContext): Line[] {
  const { questions } = cell;
  const answered = questions.filter(({ answers }) => answers.length > 0).length;
  const header = [
    ...callHeader('completed', 'Questions', view),
    span(` ${answered}/${questions.length} answered`, DIM),
  ];
  return callLines(cell, header, view, () =>
    questions.flatMap(({ question, answers }) => {
      const lines = textLines(question);
      if (answers.length === 0) lines.push([...(lines.pop() ?? []), span(' (unanswered)', DIM)]);
      const asked = wrapBlock(lines, view.width, hanging(span('  • ', PLAIN)));
      return asked.concat(answers.flatMap((answer) => answerLines(answer, view)));
    }),
  );
}

function answerLines(answer: string, view: ViewContext): Line[] {
  const isNote = answer.startsWith(NOTE_PREFIX);
  const gutter = hanging(span(isNote ? '    note: ' : '    answer: ', DIM));
  return wrapText(isNote ? answer.slice(NOTE_PREFIX.length) : answer, CYAN, view.width, gutter);
}
