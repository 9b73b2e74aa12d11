import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Cell } from '../../src/run/cells.js';
import { maskSecrets } from '../../src/secrets/mask.js';
import { prompt, say } from '../transcript/reader.js';
import { command, explore, failed, seq, VIEW } from '../view/cells.js';
import { print } from './print.js';

const random = (length: number): string => 'Made0Up1x'.repeat(length).slice(0, length);
const KEY = `sk-proj-${random(48)}`;
const PEM = generateKeyPairSync('rsa', { modulusLength: 1024 })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString();
const PEM_LINES = PEM.trim().split('\n');

test.each([
  ['key §.', KEY],
  ['§', `sk-${random(20)}`],
  ['id § ok', `AKIA${'MADEUP00'.repeat(2)}`],
  ['-H "Authorization: Bearer §"', random(12)],
  ['{"Authorization":"Basic §"}', `${random(10)}==`],
  ['bearer §', random(16)],
  ['Cookie: §', 'sid=abc; theme=dark'],
  ['postgres://app:§@db:5432/shop', 'p@ss!'],
  ['redis://:§@cache', 'hunter2'],
  ['curl -s -u me:§ https://a.test', 'hunter2'],
  ['login --password § --yes', 'hunter2'],
  ['PGPASSWORD=§ psql', 'hunter2'],
  ['password: "§"', 'two words'],
  ['{\\"client_secret\\":\\"§\\"}', random(9)],
  ['AWS_SECRET_ACCESS_KEY = §', random(40)],
  ['x-api-key: §', random(8)],
  ['token: §', random(8)],
  ['GH=§', `ghp_${random(36)}`],
  ['NPM=§ and', `npm_${random(36)}`],
  ['"§"', `glpat-${random(20)}`],
  ['§', `SG.${random(22)}.${random(43)}`],
  ['§', `eyJ${random(20)}.eyJ${random(20)}.${random(30)}`],
])('%s is masked', (place, secret) => {
  const masked = maskSecrets(place.replace('§', secret));
  expect(masked).toBe(place.replace('§', '[REDACTED_SECRET]'));
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  'max_tokens: 12345678',
  'const token = nextToken(source);',
  'password: string',
  'TOKEN=$GITHUB_TOKEN npm publish',
  'if not token:\n    raise_error',
  'https://a.test:8080/x@y git@a.test:me/x.git',
  'commit 9e4f1ea9e4f1ea9e4f1ea9e4f1ea9e4f1ea9e4f1 in 0199a213-81c0-7800-8aa1-bbab2a035a53',
  'Authorization: required',
  '\x1b[31mtask-runner-with-a-very-long-name\x1b[m',
])('%j is left alone', (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test('colours do not hide a secret', () => {
  expect(maskSecrets(`\x1b[1;31mAPI_KEY\x1b[m\x1b[K=${random(12)}`)).toBe('API_KEY=[REDACTED_SECRET]');
});

test.each([
  ['whole', PEM],
  ['its head', PEM_LINES.slice(0, 4).join('\n')],
  ['its tail', PEM_LINES.slice(-6).join('\n')],
  ['in a diff', PEM.replace(/^/gm, '+')],
  ['in JSON', JSON.stringify(PEM)],
])('a private key is masked: %s', (_, text) => {
  const masked = maskSecrets(text);
  for (const line of PEM_LINES.slice(1, -2)) expect(masked).not.toContain(line.slice(8, 24));
  expect(masked.split('\n')).toHaveLength(text.split('\n').length);
});

test('no format, width or detail shows a piece of a key', () => {
  const cells: Cell[] = [
    prompt(`Use ${KEY}`),
    failed(`${'x'.repeat(470)} ${KEY}`, 1, `${KEY}\n${seq(50)}${'y'.repeat(90)} ${KEY}\n`),
    command('cat key; echo', `${seq(30)}${PEM}`),
    command('redraw', `${seq(40)}${KEY}\n${seq(20)}\x1b[20A\x1b[J`),
    explore(failed(`rg ${KEY}`, 2, KEY)),
    { kind: 'mcp', id: 'm', status: 'failed', server: 's', tool: 't', arguments: `{"k":"${KEY}"}`, error: KEY },
    { kind: 'patch', id: 'p', status: 'completed', changes: [{ kind: 'add', path: '.env', diff: `K=${KEY}\n${PEM}` }] },
    say(`It is \`${KEY}\`.`),
  ];
  const choices = fc.record({
    format: fc.constantFrom('text', 'markdown', 'json'),
    summary: fc.boolean(),
    width: fc.integer({ min: 20, max: 200 }),
    outputLines: fc.integer({ min: 1, max: 30 }),
    detail: fc.constantFrom('compact', 'normal', 'full'),
  });
  const holds = fc.property(choices, ({ format, summary, ...view }) => {
    const text = print(cells, { format, summary, view: { ...VIEW, ...view, theme: { depth: 1 } } });
    expect(text).not.toMatch(/Made0|0Up1|sk-p/);
    for (const line of PEM_LINES.slice(1, -2)) expect(text).not.toContain(line.slice(2, 14));
  });
  fc.assert(holds, { seed: 1, numRuns: 60 });
  expect(print(cells, { keepSecrets: true })).toContain(KEY);
});
