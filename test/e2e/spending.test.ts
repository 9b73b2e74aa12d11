import { describe, test } from 'vitest';
import { count } from '../support/counting.js';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openSession } from '../support/session.js';
import { type ModelRequest, promptsIn, say } from '../support/steps.js';
import type { Terminal } from '../support/terminal.js';

const echo = (request: ModelRequest) => [say(`Heard ${promptsIn(request).at(-1)}.`)];

async function converse(terminal: Terminal, prompt: string) {
  terminal.submit(prompt);
  await terminal.waitFor((screen) => screen.includes(`Heard ${prompt}.`) && !screen.includes('esc to interrupt'));
}

describe.skipIf(IS_OLDEST_CODEX).concurrent('nothing is spent in silence', () => {
  test.for([
    ['with a ChatGPT login', {}, 'auto'],
    ['unless the user has chosen', { settings: 'model_reasoning_summary = "detailed"' }, 'detailed'],
    ['with an API key', { prepare: `echo '{"OPENAI_API_KEY":"made-up"}' > "$CODEX_HOME/auth.json"` }, 'auto'],
    ['and not from another provider', { chatgpt: false }, undefined],
  ] as const)('reasoning summaries are asked for %s', async ([, options, summary], context) => {
    const { terminal, world } = await openSession({ ...options, steps: echo }, context);
    await converse(terminal, 'one');
    context.expect(world.model.requests[0]?.reasoning?.summary).toBe(summary);
  });

  test('a limit is warned of once at 25% and once at 5%, with its reset time', async (context) => {
    const { terminal, world } = await openSession({ steps: echo, rows: 60 }, context);
    for (const [prompt, usedPercent] of Object.entries({ a: 50, b: 80, c: 85, d: 96, e: 97 })) {
      Object.assign(world.chatgpt ?? {}, { usedPercent });
      await converse(terminal, prompt);
    }
    context
      .expect(terminal.text())
      .toMatch(/20% of your 5h limit left\. It resets at \d\d:\d\d.*4% of your 5h limit left/s);
    context.expect(count(terminal.text(), 'Heads up')).toBe(2);
  });

  test('a limit that is nearly spent is warned of before the first prompt', async (context) => {
    const { terminal } = await openSession({ chatgpt: { usedPercent: 96 }, ready: 'Heads up' }, context);
    context.expect(terminal.text()).toContain('4% of your 5h limit left');
  });

  test('the fast tier shows whenever it is in use, and /fast switches it', async (context) => {
    const { terminal, world } = await openSession(
      { steps: echo, settings: 'service_tier = "fast"', ready: /default fast ·/ },
      context,
    );
    await converse(terminal, 'one');
    terminal.submit('/fast');
    await terminal.waitFor(/Fast mode is off.* default ·/s);
    await converse(terminal, 'two');
    terminal.submit('/new');
    await converse(terminal, 'three');
    terminal.submit('/fast on');
    await terminal.waitFor(/Fast mode is on.* default fast ·/s);
    await converse(terminal, 'four');
    context
      .expect(world.model.requests.map(({ service_tier }) => service_tier === 'priority'))
      .toEqual([true, false, false, true]);
  });
});

test.concurrent("/status names the model's own effort when none is set", async (context) => {
  const { terminal } = await openSession({ prompt: '/status' }, context);
  await terminal.waitFor(/Model: .*\(reasoning (?:low|medium|high)/);
});
