import { mapResult } from '../dialogs/chain.js';
import { formDialog } from '../dialogs/form.js';
import type { Answer, Field } from '../dialogs/form-state.js';
import { anything, list, maybeText, reader, text } from '../protocol/fields.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

type Question = Field & { readonly id: string };

const readRequest = reader({ questions: list });
const readQuestion = reader({ id: text, question: text, isOther: anything, isSecret: anything, options: list });
const readOption = reader({ label: text, description: maybeText });

const OTHER = { label: 'None of the above', description: 'Optionally, add details in notes (tab).' };
const STOP: Decision = { response: { answers: {} }, interrupts: true };

export function questionsPrompt(params: unknown, { agent }: Asker): RequestPrompt | undefined {
  const fields = readRequest(params).questions.map(toQuestion);
  if (!fields[0] || fields.some(({ id }) => !id)) return undefined;
  const form = formDialog({ noun: 'Question', fields });
  const dialog = mapResult(form, (answers) => (answers ? reply(fields, answers) : STOP));
  return { title: `${agent ?? 'Codex'} asks: ${fields[0].prompt}`, dialog };
}

function toQuestion(value: unknown): Question {
  const { id, question, isOther, isSecret, options } = readQuestion(value);
  const notes = options.length > 0;
  const choices = [...options.map(readOption), ...(notes && isOther ? [OTHER] : [])];
  return { id, prompt: question, choices, notes, secret: isSecret === true };
}

function reply(fields: readonly Question[], given: readonly (Answer | undefined)[]): Decision {
  const answered = fields.map((field, index) => ({ field, answers: spell(field, given[index]) }));
  const questions = answered.map(({ field, answers }) => ({
    question: field.prompt,
    answers: field.secret && answers.length > 0 ? ['••••••'] : answers,
  }));
  const answers = Object.fromEntries(answered.map(({ field, answers }) => [field.id, { answers }]));
  return { response: { answers }, cell: { kind: 'questions', questions } };
}

/** The model expects the chosen label, then anything typed after `user_note: `. */
function spell({ choices }: Field, answer: Answer | undefined): string[] {
  const labels = answer?.picked.flatMap((index) => choices[index]?.label ?? []) ?? [];
  return answer?.text ? [...labels, `user_note: ${answer.text}`] : labels;
}
