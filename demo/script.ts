import {
  js,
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
  script,
  spawnAgent,
  think,
  waitForAgents,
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
- \`/subagents\` for what the two agents did, \`/undo\` to take the fix back, or **←** for the board
- \`!git status\` to run a command, \`@\` to find a file, \`?\` for the keys
- \`npm start\` to talk to Codex with your own account`;

const AGENT_TASKS = { reviewer: 'Review the change to the cart', docs: 'Find the docs that mention totals' };

/** The scratch project and its model. `beatMs` is how long the model seems to think. */
export function demoWorld(beatMs: number): WorldOptions {
  const lists = workSteps(beatMs);
  const steps: Script = (request) => {
    const agent = JSON.stringify(request.input).includes(AGENT_TASKS.docs) ? lists.docs : lists.reviewer;
    // An agent's task comes from its parent, and not as a prompt.
    return promptsIn(request).length > 0 ? mainStep(request, lists.main) : (agent[callsMade(request)] ?? []);
  };
  return { files: FILES, config: mcpConfig((3 * beatMs) / 1000), steps };
}

function workSteps(beatMs: number): Record<'main' | keyof typeof AGENT_TASKS, Step[]> {
  const everyMs = beatMs / 30;
  const ponder = (title: string): Output[] => [think(`**${title}**`), pause(beatMs)];
  const speak = (text: string): Output => say(text, { chunk: 6, everyMs, phase: 'commentary' });
  const survey = ['ls src', 'grep -rn total src', 'cat src/cart.js'].map((command) => js(command));
  return {
    main: [
      [
        ...ponder('Finding the cart code'),
        script(`for (const result of await Promise.all([${survey}])) text(result);`),
      ],
      [...ponder('Reproducing the failure'), run('node test/cart.test.js')],
      [pause(beatMs), speak('Three items cost as much as one, so the sum leaves out the quantity.'), patch(FIX)],
      [...ponder('Checking the fix'), run('node test/cart.test.js')],
      [...ponder('Asking for a second look'), spawnAgent('reviewer', AGENT_TASKS.reviewer)],
      [spawnAgent('docs', AGENT_TASKS.docs)],
    ],
    reviewer: [
      [...ponder('Reading the change'), run('git diff')],
      [run(`sleep ${(3 * beatMs) / 1000} && node test/cart.test.js`)],
      [pause(beatMs), say('The change is right.')],
    ],
    docs: [
      [...ponder('Looking for docs to update'), mcp('lookup', 'cart totals')],
      [pause(beatMs), say('No page needs a change.')],
    ],
  };
}

/** Picks the step by the work that the conversation holds, so that it carries on after Esc, or in a new thread. */
function mainStep(request: ModelRequest, steps: readonly Step[]): Step {
  const said = JSON.stringify(request.input);
  if (said.includes('ignored quantities')) return [say(AFTERWORD)];
  const wasStopped = promptsIn(request).length > 1;
  const haveReported = said.includes('The change is right.') && said.includes('No page needs a change.');
  const ending = haveReported || wasStopped ? [say(ANSWER, { chunk: 6, everyMs: 20 })] : [waitForAgents()];
  const step = steps[callsMade(request)] ?? ending;
  const wasSpokenTo =
    wasStopped && request.input.findLast(({ type }) => type !== 'configuration_update')?.role === 'user';
  return wasSpokenTo ? [say('Carrying on with the cart test.', { phase: 'commentary' }), ...step] : step;
}

function callsMade({ input }: ModelRequest): number {
  return input.filter(
    ({ type, output }) => String(type).endsWith('_call_output') && !/aborted/.test(JSON.stringify(output)),
  ).length;
}
