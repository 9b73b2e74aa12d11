import type { CommandSpec } from '../usage.js';
import { DISPLAY, LOG } from './options.js';

const RUN = ['[run]', "an exec stream or rollout file, a thread's id or name, or - for stdin"] as const;

/** The commands that read runs and start none. */
export const READING_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'watch',
    summary: "Follow a run, or list this machine's runs",
    words: [RUN],
    options: ['last', ...LOG],
    examples: ['codex-ink watch', 'codex-ink watch --last', 'codex-ink watch run.jsonl'],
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
