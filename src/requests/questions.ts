import * as z from 'zod/mini';
import { mapResult } from '../dialogs/chain.js';
import { formDialog } from '../dialogs/form.js';
import type { Answer, Field } from '../dialogs/form-state.js';
import { maybeText } from '../protocol/fields.js';
import { refusalPrompt, UNKNOWN_FORM } from './refusal.js';
import type { Asker, Decision, RequestPrompt } from './request-prompt.js';

const Question = z.object({
  id: z.string(),
  question: z.string().check(z.minLength(1)),
  isOther: z.nullish(z.boolean()),
  isSecret: z.nullish(z.boolean()),
  options: z.nullish(z.array(z.object({ label: z.string(), description: maybeText }))),
});
const Request = z.object({ questions: z.array(Question).check(z.minLength(1)) });

type QuestionField = Field & { readonly id: string };

const OTHER = { label: 'None of the above', description: 'Optionally, add details in notes (tab).' };
const NO_ANSWERS: Decision = { response: { answers: {} } };
const STOP: Decision = { ...NO_ANSWERS, interrupts: true };

export function questionsPrompt(params: unknown, { agent }: Asker): RequestPrompt {
  const fields = Request.safeParse(params).data?.questions.map(toField);
  if (!fields) {
    const refusals = { decline: NO_ANSWERS, cancel: STOP };
    return refusalPrompt({ wish: 'ask a question', problem: UNKNOWN_FORM, params, agent, ...refusals });
  }
  const form = formDialog({ noun: 'Question', from: agent, fields });
  const dialog = mapResult(form, (answers) => (answers ? decision(fields, answers, agent) : STOP));
  return { title: `${agent ?? 'Codex'} asks: ${fields[0]?.prompt[0]}`, dialog };
}

function toField({ id, question, isOther, isSecret, options }: z.output<typeof Question>): QuestionField {
  const notes = Boolean(options?.length);
  const choices = [...(options ?? []), ...(notes && isOther ? [OTHER] : [])];
  return { id, prompt: [question], choices, notes, secret: isSecret === true };
}

function decision(fields: readonly QuestionField[], given: readonly (Answer | undefined)[], agent?: string): Decision {
  const answered = fields.map((field, index) => ({ field, answers: spell(field, given[index]) }));
  const questions = answered.map(({ field, answers }) => ({
    question: `${agent ? `${agent}: ` : ''}${field.prompt[0]}`,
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
