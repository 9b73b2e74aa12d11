import type { CommandSpec } from '../usage.js';
import { DISPLAY, LOG } from './options.js';

const RUN = ['[run]', "an exec stream or rollout file, a thread's name or (part of) its id, or - for stdin"] as const;

/** The commands that read runs and start none. */
export const READING_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'list',
    summary: "List or search this machine's runs",
    words: [['[words...]', 'each must be in a prompt, an answer, a command or a changed path']],
    options: ['file', 'folder', 'since', 'until', 'state', 'limit', 'format', 'keepSecrets'],
    examples: [
      'codex-ink list retry backoff',
      'codex-ink list --file src/cart.ts --since 7d',
      'codex-ink list --state failed,killed --format json',
    ],
    load: async () => (await import('./list.js')).list,
  },
  {
    name: 'watch',
    summary: "Follow a run, or list this machine's runs",
    words: [RUN],
    options: ['last', 'wait', ...LOG],
    examples: ['codex-ink watch', 'codex-ink watch run.jsonl', 'codex-ink watch --last --wait --summary'],
    load: async () => (await import('./watch.js')).watch,
  },
  {
    name: 'show',
    summary: 'Print a whole run and exit',
    words: [RUN],
    options: ['last', ...LOG],
    examples: [
      'codex-ink show --last --summary',
      'codex-ink show run.jsonl --format markdown >> "$GITHUB_STEP_SUMMARY"',
    ],
    load: async () => (await import('./show.js')).show,
  },
  {
    name: 'replay',
    summary: 'Play a run back in time',
    words: [RUN],
    options: ['last', 'speed', ...DISPLAY],
    examples: ['codex-ink replay --last', 'codex-ink replay run.jsonl --speed 4'],
    load: async () => (await import('./replay.js')).replay,
  },
];
