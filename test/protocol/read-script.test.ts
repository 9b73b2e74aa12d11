import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScript } from '../../src/protocol/scripts/read.js';

/** Each call as `stage:command`, with `?` if it may not be made, and `!` if the script outlives its failure. */
function callsIn(source: string): string {
  return readScript(source.replaceAll('X(', 'tools.exec_command('))
    .calls.map(({ args, stage, isCertain, isGuarded }, _, all) => {
      const order = [...new Set(all.map((call) => call.stage))].indexOf(stage);
      return `${order}:${(args as { cmd?: string })?.cmd ?? '_'}${isCertain ? '' : '?'}${isGuarded ? '!' : ''}`;
    })
    .join(' ');
}

test.each([
  ["await X({cmd: 'a'}); await X({'cmd': `b`})", '0:a 1:b'],
  ['await Promise.all([X({cmd: "a"}), X({cmd: "b"})]); await X({cmd: "c"})', '0:a 0:b 1:c'],
  ['await Promise.allSettled(["a", "b"].map((cmd) => X({cmd})))', '0:a! 0:b!'],
  ['await Promise.all(["a", "b"].map(async (cmd) => text(await X({cmd}))))', '0:a 0:b'],
  ['for (const [, cmd] of [[1, "a"], [2, "b"]]) await X({cmd})', '0:a 1:b'],
  [`const d = "src", o = {login: false}; await X({...o, cmd: \`ls \${d}\` + "/x"})`, '0:ls src/x'],
  ['await X({cmd: String.raw`a\\b`}); await X({cmd: ["c", "d"].join("&")})', '0:a\\b 1:c&d'],
  ['await run("a"); await run("b"); async function run(cmd) { return X({cmd}); }', '0:a 1:b'],
  ['const {cmd} = {cmd: "a"}, go = tools["exec_command"]; await go({cmd})', '0:a'],
  ['const all = []; all.push(X({cmd: "a"})); await Promise.allSettled(all)', '0:a!'],
  ['try { await X({cmd: "a"}); await X({cmd: "b"}) } catch { await X({cmd: "c"}) }', '0:a! 1:b?! 2:c?'],
  ['const r = await X({cmd: "a"}); if (r.exit_code) exit(); await X({cmd: "b"})', '0:a 1:b?'],
  ['const all = ["a", "b"]; for (let i = 0; i < all.length; i++) await X({cmd: all[i]})', '0:a 1:b'],
  ['for (let i = 0; i < 9; i++) { await X({cmd: "a"}); if (ok) break; }', '0:a 1:a?'],
  ['Object.entries({x: "a", y: "b"}).map(([, cmd]) => X({cmd}))', '0:a 0:b'],
  ['const {exec_command} = tools; exec_command({cmd: "cat " + JSON.stringify("a")})', '0:cat "a"'],
  ['while (busy) await X({cmd: "a"})', '0:a?'],
  ['ok && X({cmd: "a"}); switch (n) { case 1: X({cmd: "b"}) }', '0:a? 0:b?'],
  ['for (const cmd of load("list")) await X({cmd})', '0:_?'],
  ['let cmd = "a"; if (x) cmd = "b"; await X({cmd})', '0:_'],
  ['const o = {cmd: "a"}; o.cmd = "b"; await X(o)', '0:_'],
  ['const o = {cmd: "a"}; Object.assign(o, p); await X(o)', '0:_'],
  ['await X({cmd: "a", ...load("o")})', '0:_'],
  ['const l = ["a", "b"]; l.pop(); for (const cmd of l) X({cmd})', '0:_?'],
  ['// X({cmd: "a"})\nconst unused = () => X({cmd: "b"}); text(\'X({cmd: "c"})\')', ''],
  ['await X({cmd: ', '0:_?'],
])('%s', (source, calls) => {
  expect(callsIn(source)).toBe(calls);
});

test('nothing in a script is run', () => {
  readScript(
    'globalThis.touched = 1; ({}).__proto__.touched = 1; "".constructor.constructor("globalThis.touched = 1")()',
  );
  expect('touched' in globalThis).toBe(false);
});

test.each([
  ['doubles a text', `let a = "x"; ${'a = a + a;'.repeat(60)} X({cmd: a})`],
  ['doubles a list', `let a = [1]; ${'a = [a, a];'.repeat(60)} X(a)`],
  ['holds itself', 'const a = []; a.push(a); X(a)'],
  ['nests loops', `const l = [1,2,3,4,5,6,7,8,9]; ${'for (const n of l) '.repeat(12)} n; X({})`],
  ['counts without end', 'for (let i = 0; i < 1; i--); X({})'],
  ['nests too deep', `X(${'['.repeat(50_000)}${']'.repeat(50_000)})`],
])('a script that %s is given up on', (_, source) => {
  expect(callsIn(source)).toBe('0:_?');
});

test('no mixture of pieces throws', () => {
  const pieces = [
    'X({cmd: a});',
    'let a = b;',
    'a.b = [...a];',
    'class A { m() { X() } }',
    'l: for (;;) { break l }',
    'function f() { f() }',
    'f();',
    'const [p = 1, ...q] = a;',
    '({a, ...b} = c);',
    'text(a?.b);',
    'throw 1;',
    '{',
    '}',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => typeof callsIn(parts.join('\n')) === 'string'),
    { seed: 1 },
  );
});
