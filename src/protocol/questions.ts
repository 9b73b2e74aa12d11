import { isObject, list, parseJson, reader, text, texts } from './fields.js';
import type { Answer, MessageItem, Question, UserItem } from './items.js';

const OPENING = '<send_user_message_question_reply>';
const CLOSING = '</send_user_message_question_reply>';

const readMessage = reader({ id: text, phase: text, delivery: text, questions: list });
const readQuestion = reader({ title: text, options: texts });
const readAnswer = reader({ questionItemId: text, question: text, answer: text });

/** What kind of message this is. One that the model sends as it works is no final answer, whatever its `phase`. */
export function messageTraits(raw: unknown): Pick<MessageItem, 'commentary' | 'questions'> {
  const { id, phase, delivery, questions } = readMessage(raw);
  const commentary = phase === 'commentary' || delivery === 'async';
  if (questions.length === 0) return { commentary };
  // Every client of Codex names a question in this way.
  const idOf = (index: number): string => JSON.stringify(['request_user_input_async', id, index]);
  return { commentary, questions: questions.map((each, index) => ({ id: idOf(index), ...readQuestion(each) })) };
}

/** The user message that answers questions, as Codex's TUI writes it. */
export function replyText(replies: readonly { readonly question: Question; readonly answer: string }[]): string {
  const entries = replies.map(({ question, answer }) => ({
    answer,
    question: question.title,
    questionItemId: question.id,
  }));
  return `${OPENING}\n${JSON.stringify(entries)}\n${CLOSING}`;
}

/** A user message in words: a reply to questions is taken out of its wrapping, and any other stays as it is. */
export function withAnswers<Message extends Pick<UserItem, 'text' | 'answers'>>(
  message: Message,
): Message & Pick<UserItem, 'answers'> {
  const answers = answersIn(message.text.trim());
  if (answers.length === 0) return message;
  return { ...message, answers, text: answers.map((each) => `Re: ${each.question}\n${each.answer}`).join('\n\n') };
}

function answersIn(message: string): Answer[] {
  if (!message.startsWith(OPENING) || !message.endsWith(CLOSING)) return [];
  const entries = [parseJson(message.slice(OPENING.length, -CLOSING.length))].flat();
  if (!entries.every((entry) => isObject(entry) && typeof entry.answer === 'string')) return [];
  return entries.map(readAnswer).map(({ questionItemId: questionId, ...said }) => ({ questionId, ...said }));
}
