import { READING_COMMANDS } from './reading/commands.js';
import { LOG } from './reading/options.js';
import { agents, reopen, start } from './session.js';
import { type CommandSpec, MODEL, NEW_SESSION, ONE_TURN, POWERS, SESSION } from './usage.js';

const FIRST_MESSAGE = ['[prompt]', 'the first message'] as const;
const THREAD = ['[id]', "a thread's id or name; without one, a picker"] as const;
const PROMPT = [
  '[prompt...]',
  'one quoted argument; piped input is appended, or is the prompt if this is - or absent',
] as const;

export const ROOT: CommandSpec = {
  name: 'codex-ink',
  summary: 'Talk to Codex, or watch any Codex run',
  words: [FIRST_MESSAGE],
  options: [...NEW_SESSION, 'format', 'summary', 'version'],
  examples: [
    'codex-ink',
    'codex-ink -s read-only "explain this repo"',
    'codex exec --json "fix the tests" | codex-ink',
  ],
  load: async () => start,
};

export const COMMANDS: readonly CommandSpec[] = [
  {
    name: 'resume',
    summary: 'Continue an earlier thread',
    words: [THREAD, FIRST_MESSAGE],
    options: ['last', 'all', 'includeNonInteractive', ...SESSION],
    examples: ['codex-ink resume', 'codex-ink resume --last "now add tests"'],
    load: async () => reopen('resume'),
  },
  {
    name: 'fork',
    summary: 'Continue a copy of an earlier thread',
    words: [THREAD, FIRST_MESSAGE],
    options: ['last', 'all', ...NEW_SESSION],
    examples: ['codex-ink fork', 'codex-ink fork --last "try it with a queue"'],
    load: async () => reopen('fork'),
  },
  {
    name: 'agents',
    summary: 'Open the live list of runs, to join, answer, stop or start one',
    words: [],
    options: [...SESSION.filter((name) => name !== 'image'), 'keepSecrets'],
    examples: ['codex-ink agents', 'codex-ink agents --remote ws://127.0.0.1:4500'],
    load: async () => agents,
  },
  {
    name: 'exec',
    aliases: ['e'],
    summary: 'Run one turn and show it live',
    words: [PROMPT],
    options: [
      ...MODEL,
      ...POWERS,
      ...ONE_TURN,
      'all',
      'worktree',
      'trust',
      'ignoreRules',
      'threadSource',
      'cyberAccessProgram',
      'outputLastMessage',
      'save',
      'color',
      ...LOG,
    ],
    examples: [
      'codex-ink exec -s workspace-write "fix the failing test"',
      'codex-ink exec --save run.jsonl --format markdown - < task.md',
      'git diff | codex-ink exec --timeout 10m "review this"',
      'codex-ink exec --last "now update the docs"',
    ],
    load: async () => (await import('./exec.js')).exec,
  },
  {
    name: 'ask',
    summary: 'Ask a read-only question; only the answer goes to stdout',
    words: [PROMPT],
    options: [...MODEL, ...ONE_TURN, 'quiet'],
    examples: [
      'codex-ink ask "where is the retry logic?"',
      'codex-ink ask --quiet --last "and who calls it?" > answer.md',
    ],
    load: async () => (await import('./ask.js')).askCommand,
  },
  ...READING_COMMANDS,
];
