import fc from 'fast-check';
import { marked, type Token } from 'marked';
import { expect, test } from 'vitest';
import type { Cell } from '../../src/run/cells.js';
import { FUZZ } from '../support/fuzz.js';
import { prompt, say } from '../transcript/reader.js';
import { explore, failed } from '../view/cells.js';
import { DONE, print } from './print.js';

const PIECES = [
  ...['\n', '\n\n', '\r', ' ', '    ', '\t', 'a', '`', '``', '```', '````\n', '~~~', '*', '**', '_', '\\', '|', '!'],
  ...['- ', '1. ', '999999999. ', '> ', '# ', '---', '===', '\n|-|-|\n', '[', ']', '](', ')', '[a]: ', '[^a]', ':'],
  ...['<', '>', '<!--', '<details>', '<img src=x>', '`<b> `', '![a](https://a.test/x)', '[a](javascript:x)', '&lt;'],
  ...['@', '@team', '&#64;', '#12', 'http', '://', 'https://a.test/', 'www.', '```mermaid\n', '\x1b[m', '\u2028'],
];
const foreign = fc.array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' }).map((parts) => parts.join(''));

function cellsHolding(text: string): Cell[] {
  return [
    ...[say(text), prompt(text), failed(text, 1, text), explore(failed(`cat '${text}'`, 1))],
    { kind: 'reasoning', id: 'r', text: `**Title**\n\n${text}` },
    { kind: 'notice', id: 'n', level: 'error', text },
    { kind: 'webSearch', id: 'w', status: 'completed', detail: text },
    { kind: 'mcp', id: 'm', status: 'failed', server: text, tool: text, arguments: text, error: text },
    { kind: 'patch', id: 'p', status: 'completed', changes: [{ kind: 'add', path: text, diff: text }] },
    { kind: 'todo', id: 't', note: text, steps: [{ text, state: 'doing' }] },
    { kind: 'questions', id: 'q', questions: [{ question: text, answers: [text] }] },
    { kind: 'script', id: 's', status: 'failed', source: text, tools: [text], error: text },
    { kind: 'image', id: 'i', status: 'completed', action: 'generate', prompt: text, path: text },
    { kind: 'patch', id: 'f', status: 'failed', changes: [{ kind: 'add', path: text }], error: text },
    {
      kind: 'agent',
      id: 'a',
      status: 'completed',
      tool: 'wait',
      agents: [{ threadId: text, state: text, message: text }],
    },
    { kind: 'notice', id: 'o', level: 'info', text },
    { kind: 'header', id: 'h', session: { model: text } },
  ];
}

function isLive(token: Token): boolean {
  if (token.type === 'link') return !/^(?:https?:\/\/|mailto:)/.test(token.href) || token.raw.startsWith('[');
  if (token.type === 'code') return token.lang === 'mermaid';
  return ['html', 'image', 'def'].includes(token.type);
}

test('no foreign text becomes HTML, an image, a hidden link or a mention, or swallows what follows', () => {
  const property = fc.property(foreign, fc.boolean(), (text, summary) => {
    const cells = cellsHolding(text).flatMap((cell) => [cell, say('Sentinel')]);
    const agents = [{ threadId: 'a', name: text, cells: [failed('make', 1)] }];
    const markdown = print(cells, { format: 'markdown', summary }, { ...DONE, session: { branch: text } }, agents);
    const tokens = marked.lexer(markdown);
    const live: Token[] = [];
    marked.walkTokens(tokens, (token) => void (isLive(token) && live.push(token)));
    expect(live).toEqual([]);
    expect(tokens.filter(({ raw }) => raw.trim() === 'Sentinel')).toHaveLength(summary ? 1 : cells.length / 2);
    const prose = marked.parser(tokens).replace(/<(code|a)\b.*?<\/\1>/gs, '');
    expect(prose).not.toMatch(/(?<!\w)@\w|(?<!&)#\d/);
  });
  fc.assert(property, FUZZ);
});
