import { describe, expect, it } from 'vitest';
import { paste, resultOf, screenOf } from '../dialogs/drive.js';
import { elicitation, questions } from './requests.js';

const options = [
  { label: 'Parser', description: 'Start with input.' },
  { label: 'Renderer', description: 'Start with output.' },
];
const scope = { id: 'scope', question: 'Which part first?', isOther: true, options };

describe("the model's questions", () => {
  it('read as in Codex', () => {
    expect(screenOf(questions(scope)).split('\n')).toEqual([
      '',
      '  Question 1/1 (1 unanswered)',
      '  Which part first?',
      '',
      '  › 1. Parser             Start with input.',
      '    2. Renderer           Start with output.',
      '    3. None of the above  Optionally, add details in notes (tab).',
      '',
      '  tab to add notes | enter to submit answer | esc to interrupt',
      '',
    ]);
  });

  it('take a choice, a note and free text', () => {
    const dialog = questions(scope, { ...scope, id: 'next' }, { id: 'why', question: 'Why?' });
    expect(resultOf(dialog, ['2', 'tab', '1', 'j', 'enter', 'k', 'enter']).response).toEqual({
      answers: {
        scope: { answers: ['Renderer'] },
        next: { answers: ['Parser', 'user_note: 1j'] },
        why: { answers: ['user_note: k'] },
      },
    });
  });

  it('take a paste as a note, which Esc clears before it interrupts', () => {
    const dialog = questions(scope);
    expect(screenOf(dialog, [paste('2\n')])).toContain('\n  › 2\n');
    expect(screenOf(dialog, [paste('2\n'), 'esc'])).toBe(screenOf(dialog));
    expect(resultOf(dialog, [paste('2\n'), 'esc', 'esc'])).toEqual({ response: { answers: {} }, interrupts: true });
  });

  it('ask before leaving one unanswered', () => {
    const dialog = questions(scope, { ...scope, id: 'next' });
    expect(screenOf(dialog, ['right', '1'])).toContain('Submit with 1 unanswered question.');
    expect(screenOf(dialog, ['right', '1', 'esc'])).toContain('Question 1/2 (1 unanswered)');
    expect(resultOf(dialog, ['right', '1', '1']).response).toEqual({
      answers: { scope: { answers: [] }, next: { answers: ['Parser'] } },
    });
  });

  it('keep a secret off the screen and out of history', () => {
    const dialog = questions({ id: 'key', question: 'Token?', isSecret: true });
    expect(screenOf(dialog, [paste('hunter2')])).toContain('› *******\n');
    const { response, cell } = resultOf(dialog, [paste('hunter2'), 'enter']);
    expect(JSON.stringify(response)).toContain('hunter2');
    expect(cell).toEqual({ kind: 'questions', questions: [{ question: 'Token?', answers: ['••••••'] }] });
  });
});

describe("an MCP server's request", () => {
  it('shows all the arguments of a tool call', () => {
    const query = `${'long '.repeat(41)}end`;
    const _meta = { codex_approval_kind: 'mcp_tool_call', persist: ['session'], tool_params: { query, n: [1] } };
    const dialog = elicitation({ message: 'Allow the docs MCP server to run tool "write"?', _meta });
    expect(screenOf(dialog).replace(/[\s│┆]+/g, ' ')).toContain(`n: [1] query: ${query}`);
    expect(screenOf(dialog)).not.toContain('Always allow');
    expect(resultOf(dialog, ['2', 'enter']).response).toEqual({
      action: 'accept',
      content: null,
      _meta: { persist: 'session' },
    });
    expect(resultOf(dialog, ['y', 'esc']).response).toMatchObject({ action: 'cancel' });
  });

  const form = elicitation(
    { message: 'About you' },
    {
      name: { type: 'string', minLength: 2 },
      age: { type: 'integer', maximum: 150 },
      tags: { type: 'array', items: { anyOf: ['a', 'b', 'c'].map((value) => ({ const: value, title: value })) } },
      agree: { type: 'boolean', default: false },
    },
    ['name'],
  );

  it('fills a form with values of the right types', () => {
    const moves = ['A', 'l', 'enter', '7', 'enter', '3', 'up', 'up', 'space', 'enter', 'enter'];
    expect(resultOf(form, moves).response).toEqual({
      action: 'accept',
      content: { name: 'Al', age: 7, tags: ['a', 'c'], agree: false },
      _meta: null,
    });
  });

  it.each([
    [['A', 'enter'], 'Enter at least 2 characters.'],
    [['enter', paste('1.5'), 'enter'], 'Enter a whole number.'],
    [['enter', paste('200'), 'enter'], 'Enter at most 150.'],
    [['enter', 'enter', 'enter', 'enter'], 'Answer required fields before submitting.'],
  ])('refuses %j', (moves, complaint) => {
    expect(screenOf(form, moves)).toContain(complaint);
  });

  it('shows a link whole', () => {
    const url = `https://docs.test/${'x'.repeat(200)}`;
    const dialog = elicitation({ mode: 'url', message: 'Sign in', url });
    expect(screenOf(dialog).replace(/[\s┆]/g, '')).toContain(url);
    expect(resultOf(dialog, ['d']).response).toMatchObject({ action: 'decline' });
  });
});
