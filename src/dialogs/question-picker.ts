import type { Question } from '../protocol/items.js';
import { replyText } from '../protocol/questions.js';
import { chain } from './chain.js';
import type { Dialog, Outcome } from './dialog.js';
import { selectDialog } from './select.js';
import { textPrompt } from './text-prompt.js';

type Replies = Parameters<typeof replyText>[0];
type Picked = { readonly answer: string } | 'other' | 'skip';

/**
 * Asks the model's open questions one after another. The result is the user message that answers them, or `undefined`
 * if none was answered. Esc leaves early, with the answers that were given.
 */
export function questionPicker(questions: readonly Question[]): Dialog<string | undefined> {
  return askFrom(questions, 0, []);
}

function askFrom(questions: readonly Question[], index: number, replies: Replies): Dialog<string | undefined> {
  const question = questions[index];
  const { title = '', options = [] } = question ?? {};
  const finish = (all: Replies): Outcome<string | undefined> => ({
    result: all.length > 0 ? replyText(all) : undefined,
  });
  const next = (answer?: string): Outcome<string | undefined> => {
    const all = question && answer !== undefined ? [...replies, { question, answer }] : replies;
    return index + 1 < questions.length ? askFrom(questions, index + 1, all) : finish(all);
  };
  const typing = textPrompt({ title, placeholder: 'Type your answer' });
  if (options.length === 0 && questions.length === 1) return chain(typing, next);
  const list = selectDialog<Picked>({
    title,
    subtitle: questions.length > 1 ? `Question ${index + 1} of ${questions.length}` : undefined,
    choices: [
      ...options.map((answer) => ({ label: answer, value: { answer } })),
      { label: options.length > 0 ? 'Other' : 'Answer', description: 'Type your answer', value: 'other' },
      ...(questions.length > 1 ? [{ label: 'Skip', description: 'Leave it open', value: 'skip' } as const] : []),
    ],
    leave: replies.length > 0 ? 'send the answers so far' : 'answer later',
  });
  return chain(list, (picked) => {
    if (picked === undefined) return finish(replies);
    if (picked !== 'other') return next(picked === 'skip' ? undefined : picked.answer);
    return chain(typing, (answer) => (answer === undefined ? askFrom(questions, index, replies) : next(answer)));
  });
}
