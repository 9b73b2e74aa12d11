import {
  type ModelRequest,
  mcp,
  type Output,
  patch,
  pause,
  promptsIn,
  run,
  type Script,
  type Step,
  say,
  think,
} from '../test/support/steps.js';
import { mcpConfig, type WorldOptions } from '../test/support/world.js';

export const PROMPT = 'The cart test fails. Find out why and fix it.';

const FILES = {
  'README.md': '# Shop\n\nPrices are in cents. Run the tests with `node test/cart.test.js`.\n',
  'package.json': '{ "name": "shop", "type": "module" }\n',
  'src/cart.js': `export function total(items, discount = 0) {
  const sum = items.reduce((cents, item) => cents + item.price, 0);
  return Math.round(sum * (1 - discount));
}
`,
  'test/cart.test.js': `import { total } from '../src/cart.js';

const cases = [
  ['an empty cart is free', total([]), 0],
  ['a discount comes off', total([{ price: 1000, quantity: 1 }], 0.1), 900],
  ['quantities count', total([{ price: 250, quantity: 3 }]), 750],
];
for (const [name, got, wanted] of cases) {
  console.log(got === wanted ? \`ok   \${name}\` : \`FAIL \${name}: got \${got}, wanted \${wanted}\`);
  if (got !== wanted) process.exitCode = 1;
}
`,
};

const FIX = `*** Update File: src/cart.js
@@
-  const sum = items.reduce((cents, item) => cents + item.price, 0);
+  const sum = items.reduce((cents, item) => cents + item.price * item.quantity, 0);`;

const ANSWER = `\`total()\` in \`src/cart.js\` added up prices and **ignored quantities**.

- Each line now counts as \`price * quantity\`.
- All three tests pass.`;

const AFTERWORD = `The fix is in. This demo's model is a script, and it has reached its end; the rest is real. Try:

- **Ctrl+T** for the transcript, or \`/diff\` for the change
- \`!git status\` to run a command, \`@\` to find a file, \`?\` for the keys
- \`npm start\` to talk to Codex with your own account`;

/** The scratch project and its model. `beatMs` is how long the model seems to think. */
export function demoWorld(beatMs: number): WorldOptions {
  return { files: FILES, config: mcpConfig(beatMs / 1000), steps: followWork(workSteps(beatMs)) };
}

function workSteps(beatMs: number): Step[] {
  const everyMs = beatMs / 30;
  const ponder = (title: string): Output[] => [think(`**${title}**`), pause(beatMs)];
  const speak = (text: string): Output => say(text, { chunk: 6, everyMs, phase: 'commentary' });
  return [
    [...ponder('Finding the cart code'), run('ls src')],
    [pause(beatMs / 2), run('grep -rn total src')],
    [pause(beatMs / 2), run('cat src/cart.js')],
    [...ponder('Reproducing the failure'), run('node test/cart.test.js')],
    [pause(beatMs), speak('Three items cost as much as one, so the sum leaves out the quantity.'), patch(FIX)],
    [...ponder('Checking the fix'), run('node test/cart.test.js')],
    [...ponder('Looking for docs to update'), mcp('lookup', 'cart totals')],
    [pause(beatMs), say(ANSWER, { chunk: 6, everyMs })],
  ];
}

/** Picks the step by the work that the conversation holds, so that it carries on after Esc, or in a new thread. */
function followWork(steps: readonly Step[]): Script {
  return (request) => {
    const step = steps[callsMade(request)];
    if (!step || JSON.stringify(request.input).includes('ignored quantities')) return [say(AFTERWORD)];
    const wasSpokenTo = request.input.at(-1)?.role === 'user' && promptsIn(request).length > 1;
    return wasSpokenTo ? [say('Carrying on with the cart test.', { phase: 'commentary' }), ...step] : step;
  };
}

function callsMade({ input }: ModelRequest): number {
  return input.filter(
    ({ type, output }) => String(type).endsWith('_call_output') && !/aborted/.test(JSON.stringify(output)),
  ).length;
}
