import type { CellOf } from '../run/cells.js';
import { CYAN, DIM, type Line, PLAIN, span, textLines } from '../text/line.js';
import { callHeader, callLines } from './call.js';
import type { ViewContext } from './context.js';
import { hanging, wrapBlock, wrapText } from './rows.js';

/** How Codex tells a note that the user typed from an option that they chose. */
const NOTE_PREFIX = 'user_note: ';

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
