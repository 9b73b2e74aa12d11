import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { found, numbers } from '../support/counting.js';
import { CLI } from '../support/paths.js';
import { openWorld } from '../support/session.js';
import { gate, say } from '../support/steps.js';

test('in tmux, streaming, the transcript and resizing lose and repeat nothing', async () => {
  const sizes = [
    [60, 24],
    [120, 24],
    [70, 10],
    [100, 30],
    [50, 24],
  ];
  const part = (index: number) =>
    numbers(index * 50 + 1, index * 50 + 50).map((n) => `<${n}> 日本語 🙂 ${'some words '.repeat(6)}[${n}]`);
  const step = numbers(0, sizes.length).flatMap((index) => [
    say(part(index).join('\n'), { phase: 'commentary', chunk: 40, everyMs: 1 }),
    gate(`part ${index}`),
  ]);
  const world = await openWorld({ steps: [step] });
  // A relative socket path keeps under the length limit wherever the checkout is.
  const tmux = (...args: string[]) =>
    execFileSync('tmux', ['-u', '-S', '../tmux', '-f', '/dev/null', ...args], { ...world, encoding: 'utf8' });
  const screen = () => tmux('capture-pane', '-p');
  const everything = () => tmux('capture-pane', '-p', '-J', '-S', '-');
  const shell = `seq -f 'shell %g.' 10; exec node '${CLI}' Go`;
  tmux('start-server', ';', 'set', '-g', 'history-limit', '9999', ';', 'new', '-d', '-x', '100', '-y', '24', shell);
  onTestFinished(() => void tmux('kill-server'));

  for (const [index, [cols, rows]] of sizes.entries()) {
    // The status row is back once the message is all in history.
    await expect.poll(everything).toMatch(new RegExp(`${index * 50 + 50}]\\s+\\S Working`));
    const inTranscript = index >= sizes.length - 2;
    if (inTranscript) tmux('send-keys', 'C-t');
    await expect.poll(screen).toMatch(inTranscript ? 'T R A N' : 'Ask Codex');
    tmux('resize-window', '-x', `${cols}`, '-y', `${rows}`);
    world.model.open(`part ${index}`);
    if (inTranscript) await expect.poll(screen).toContain(`[${index * 50 + 100}]`);
    if (inTranscript) tmux('send-keys', 'q');
  }
  await expect.poll(everything).toMatch(/\[300]\s+\S Working[^\n]*\s+› Ask Codex/);
  const text = everything();
  expect(found(text, /shell (\d+)\./g)).toEqual(numbers(1, 10));
  expect(found(text, /<(\d+)>/g)).toEqual(numbers(1, 300));
  expect(found(text, /\[(\d+)]/g)).toEqual(numbers(1, 300));
  expect([text.split('Working').length, text.split('Ask Codex').length]).toEqual([2, 2]);
});
