import { expect, test } from 'vitest';
import { readableError } from '../../src/protocol/error-text.js';
import { callStatus, commandStatus, compactJson, mcpContent, searchDetail } from '../../src/protocol/parts.js';

test.each([
  ['{"error":{"message":"No such model."}}', 'No such model.'],
  ['{"detail":"Slow down"}', 'Slow down'],
  ['unexpected status 401: {"error":{"message":"Bad key"}}, url: x', 'unexpected status 401: Bad key, url: x'],
  [JSON.stringify({ message: JSON.stringify({ error: { message: 'Inner' } }) }), 'Inner'],
  ['{"code":7}', '{"code":7}'],
  ['Os { code: 2 }', 'Os { code: 2 }'],
])('the error %s reads %s', (text, readable) => {
  expect(readableError(text)).toBe(readable);
});

test.each([
  [{ type: 'search', query: 'a' }, 'a'],
  [{ type: 'search', query: null, queries: ['a', 'b'] }, 'a ...'],
  [{ type: 'open_page', url: 'https://a.test' }, 'https://a.test'],
  [{ type: 'findInPage', url: 'https://a.test', pattern: 'b' }, "'b' in https://a.test"],
  [{ type: 'other' }, 'fallback'],
  [null, 'fallback'],
])('the search %j reads %s', (action, detail) => {
  expect(searchDetail('fallback', action)).toBe(detail);
});

test('MCP content keeps every kind of block', () => {
  const content = [
    { type: 'text', text: 'a' },
    { type: 'image', data: 'AAAA' },
    { type: 'resource', resource: { uri: 'file:///a' } },
    { type: 'resource_link', uri: 'file:///b' },
    { type: 'hologram' },
  ];
  expect(mcpContent({ content })).toEqual([
    { kind: 'text', text: 'a' },
    { kind: 'image' },
    { kind: 'resource', uri: 'file:///a' },
    { kind: 'link', uri: 'file:///b' },
    { kind: 'text', text: '{"type":"hologram"}' },
  ]);
  expect(mcpContent({ content: [], structured_content: { n: 1 } })).toEqual([{ kind: 'text', text: '{"n":1}' }]);
  expect(mcpContent(null)).toBeUndefined();
});

test('arguments nested too deeply to print are elided', () => {
  expect(compactJson(JSON.parse('['.repeat(100_000) + ']'.repeat(100_000)))).toBe('…');
});

test('only a stated result counts as one', () => {
  expect(['inProgress', 'declined', 'paused', undefined].map(callStatus)).toEqual([
    'running',
    'declined',
    'unfinished',
    'unfinished',
  ]);
  expect([undefined, 0, 2].map((code) => commandStatus('completed', code))).toEqual([
    'unfinished',
    'completed',
    'failed',
  ]);
});
