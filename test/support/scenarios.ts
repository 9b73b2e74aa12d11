import type { SessionOptions } from './session.js';
import {
  call,
  dropStream,
  gate,
  httpError,
  item,
  js,
  mcp,
  patch,
  run,
  type Step,
  say,
  script,
  think,
  waitForScript,
  writeStdin,
} from './steps.js';
import { mcpConfig } from './world.js';

/** What the model does in one of the conversations that `fixtures/` holds recordings and screens of. */
export interface Scenario extends SessionOptions {
  readonly steps: readonly Step[];
  /** The one release that can play it. */
  readonly only?: string;
}

const FINISH = say('Finished.');

const MARKDOWN = `# Title

A paragraph with **bold**, *italic*, ~~gone~~, \`code\` and a [link](https://example.com/docs) that is long enough to wrap onto a second row.

## Lists

- first item that is also long enough to wrap around the right edge of an eighty column terminal
  - nested item
- second item

1. one
2. two

> A quoted line.

\`\`\`ts
export const answer: number = 42; // the answer
\`\`\`

| Name | Count | Note |
| --- | ---: | --- |
| alpha | 1 | first |
| 日本語 | 22 | wide |

---

Finished.`;

const PLAN = [
  { step: 'Read the code', status: 'completed' },
  { step: 'Fix add', status: 'in_progress' },
  { step: 'Run the tests', status: 'pending' },
];

const QUESTION = {
  id: 'scope',
  header: 'Scope',
  question: 'Which part first?',
  options: [
    { label: 'Parser', description: 'Start with input.' },
    { label: 'Renderer', description: 'Start with output.' },
  ],
};

const SEARCH = {
  type: 'web_search_call',
  id: 'ws_1',
  status: 'completed',
  action: { type: 'search', query: 'ink static component' },
};

const TOOL_SCRIPT =
  'for (const cmd of ["cat README.md", "sleep 1; seq 1 9"]) text((await tools.exec_command({ cmd, login: false })).output);';

export const SCENARIOS = {
  explore: {
    prompt: 'Find the approval code',
    steps: [
      [
        gate('start'),
        think('**Investigating rendering code**\n\nI will look at the layout first.', { until: 'thought' }),
        run('ls -la'),
      ],
      [run('rg "Change Approved" src')],
      [run('cat src/diff_render.rs')],
      [run("sed -n '1,20p' src/math.ts")],
      [run('cat src/math.ts')],
      [FINISH],
    ],
  },
  exploring: {
    prompt: 'Read the pipe',
    prepare: 'mkfifo slow.log; (sleep 2; echo ok >slow.log) &',
    steps: [[run('rg "Change Approved"')], [run('cat slow.log')], [FINISH]],
  },
  commands: {
    prompt: 'Run the checks',
    steps: [
      [run('echo started; sleep 2; echo done')],
      [run('seq 1 5')],
      [run('seq 1 6')],
      [run('seq 1 40')],
      [run('true')],
      [run('echo "error: no such target" >&2; exit 2')],
      [FINISH],
    ],
  },
  wrapping: {
    prompt: 'Run the long things',
    steps: [
      [run(`echo ${'alpha beta gamma delta '.repeat(14)}| wc -c`)],
      [run('set -e\nx=1\ny=2\nz=3\necho $((x + y + z))')],
      [run(`python3 -c "print('word ' * 200)"`)],
      [run(`python3 -c "[print(i, 'long line ' * 12) for i in range(8)]"`)],
      [run("printf '\\033[31mred\\033[0m plain\\n\\ttabbed\\n日本語のテキスト 🙂\\n'")],
      [FINISH],
    ],
  },
  parallel: { prompt: 'Run both', steps: [[run('sleep 2; echo slow'), run('sleep 0.5; echo quick')], [FINISH]] },
  patches: {
    prompt: 'Fix add',
    steps: [
      [
        patch(
          '*** Update File: src/math.ts\n@@\n export function add(a: number, b: number): number {\n-  return a - b;\n+  return a + b;\n }',
        ),
      ],
      [
        patch(
          '*** Add File: src/index.ts\n+export * from "./math";\n*** Delete File: notes.txt\n*** Update File: README.md\n*** Move to: docs/README.md\n@@\n-A small project.\n+A tiny project.',
        ),
      ],
      [patch('*** Add File: README.md/inside.txt\n+x\n*** Add File: src/math.ts/inside.txt\n+x')],
      [FINISH],
    ],
  },
  mcp: {
    prompt: 'Look it up',
    config: mcpConfig(1),
    steps: [[mcp('lookup', 'ratatui styling')], [mcp('broken', 'anything')], [FINISH]],
  },
  search: { prompt: 'Search the web', steps: [[item(SEARCH, { until: 'found' }), FINISH]] },
  todo: {
    prompt: 'Make a plan',
    steps: [[call('update_plan', { explanation: 'Three steps.', plan: PLAN })], [FINISH]],
  },
  script: {
    prompt: 'Check it in one go',
    model: 'gpt-6.2-sol',
    only: '0.177.4',
    steps: [[item({ type: 'custom_tool_call', name: 'exec', input: TOOL_SCRIPT })], [FINISH]],
  },
  markdown: { prompt: 'Show some Markdown', steps: [[say(MARKDOWN, { everyMs: 10 })]] },
  interrupt: { prompt: 'Wait a while', steps: [[run('echo waiting; sleep 25')], [FINISH]] },
  steer: { prompt: 'Start slowly', steps: [[run('sleep 5')], [say('Steered.')], [FINISH]] },
  background: {
    prompt: 'Start the server',
    unifiedExec: true,
    steps: [
      [run('echo listening; cat', { tty: true, yield_time_ms: 500 })],
      [gate('write'), writeStdin('status\n', 300)],
      [writeStdin('', 5000)],
      [gate('answer'), FINISH],
    ],
  },
  hooks: {
    prompt: 'Run with a hook',
    args: ['--dangerously-bypass-hook-trust'],
    config: `[[hooks.PostToolUse]]
[[hooks.PostToolUse.hooks]]
type = "command"
command = '''PATH="$HOME/bin:$PATH" sleep 2; echo '{"systemMessage":"output looks fine"}' '''
statusMessage = "checking output policy"`,
    steps: [[run('echo done')], [FINISH]],
  },
  approvals: {
    prompt: 'Install it',
    approval: 'on-request',
    sandbox: 'read-only',
    steps: [
      [
        run('touch installed.txt', {
          sandbox_permissions: 'require_escalated',
          justification: 'Write outside the sandbox?',
        }),
      ],
      [patch('*** Add File: hello.txt\n+hello')],
      [run('rm notes.txt', { sandbox_permissions: 'require_escalated', justification: 'Remove the notes?' })],
    ],
  },
  retry: { prompt: 'Try again', steps: [[dropStream()], [gate('answer'), FINISH]] },
  failure: { prompt: 'Fail', steps: [[httpError(400, 'The model is not available.')]] },
  shell: { steps: [] },
  plan: {
    steps: [
      [call('request_user_input', { questions: [QUESTION] })],
      [say('Finished.\n<proposed_plan>\n# Plan\n\n1. Fix the parser\n2. Add tests\n</proposed_plan>')],
    ],
  },
  keys: { prompt: 'Say something', env: { SSH_TTY: '/dev/pts/0' }, steps: [[say('Some **bold** text. Finished.')]] },
} satisfies Record<string, Scenario>;

export type ScenarioName = keyof typeof SCENARIOS;

const BAD_PATCH = '*** Update File: notes.txt\n@@\n-absent\n+x';
const ESCALATED = { sandbox_permissions: 'require_escalated', justification: 'Tidy up?' };

function verdict(outcome: string, rationale: string): Step {
  return [say(JSON.stringify({ outcome, risk_level: 'high', user_authorization: 'low', rationale }))];
}

/** What only the default model does. These have recordings, and no screens of June's Codex. */
export const SCRIPT_SCENARIOS = {
  'script-failures': {
    prompt: 'Try some things',
    steps: [
      [say('First the notes.', { phase: 'commentary' }), patch(BAD_PATCH)],
      [script(`await ${js('echo before')}; missing.call();`)],
      [
        script(
          `text(await Promise.allSettled([${js('echo beside')}, tools.apply_patch(\`*** Begin Patch\n${BAD_PATCH}\n*** End Patch\`)]));`,
        ),
      ],
      [script('text(6 * 7);')],
      [FINISH],
    ],
  },
  'script-yield': {
    prompt: 'Run both suites',
    steps: [
      [
        script(
          `// @exec: {"yield_time_ms": 300}\nawait Promise.all([${js('sleep 1; echo unit')}, ${js('sleep 2; exit 3')}]); await ${js('echo after')};`,
        ),
      ],
      [waitForScript()],
      [FINISH],
    ],
  },
  'script-computed': {
    prompt: 'Count them',
    steps: [
      [
        script(
          `const names = (await ${js('echo notes.txt README.md')}).output.trim().split(' ');\nfor (const name of names) await tools.exec_command({ cmd: \`wc -l \${name}\`, login: false });`,
        ),
      ],
      [FINISH],
    ],
  },
  review: {
    prompt: 'Tidy up',
    approval: 'on-request',
    sandbox: 'workspace-write',
    settings: 'approvals_reviewer = "auto_review"',
    reviews: [verdict('deny', 'Nobody asked for it.'), verdict('allow', 'It is harmless.')],
    steps: [[run('rm notes.txt', ESCALATED)], [run('touch tidy.txt', ESCALATED)], [FINISH]],
  },
  asides: {
    prompt: 'Set it up',
    steps: [
      [
        call('request_user_input_async', {
          questions: [{ title: 'Which database?', options: ['Postgres', 'SQLite'] }],
        }),
      ],
      [call('sleep', { duration_ms: 1000 }, { namespace: 'clock' })],
      [call('send_message_to_user_async', { message: 'Going with Postgres.' })],
      [script('await tools.goals__create_goal({ objective: "Set up the database" });')],
      [script('await tools.goals__update_goal({ status: "complete" });')],
      [FINISH],
    ],
  },
} satisfies Record<string, Scenario>;
