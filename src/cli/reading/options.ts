import { InvalidArgumentError } from 'commander';
import type { DisplayFlags } from '../../flags.js';
import type { RunState } from '../../run-files/listed-run.js';
import { DEFAULT_VIEW } from '../../view/context.js';
import { count, factor, matching, type OptionSpec, repeatable } from '../option-parsers.js';

/** The options that decide which runs are shown, and how. */
export interface ReadingOptions extends Partial<DisplayFlags> {
  readonly format?: 'text' | 'markdown' | 'json';
  readonly keepSecrets?: boolean;
  readonly uncut?: boolean;
  readonly summary?: boolean;
  readonly speed?: number;
  readonly wait?: boolean;
  readonly file?: string;
  readonly folder?: string;
  readonly since?: number;
  readonly until?: number;
  readonly state?: readonly RunState[];
  readonly limit?: number;
}

const STATES: readonly RunState[] = [
  'working',
  'quiet',
  'killed',
  'completed',
  'failed',
  'interrupted',
  'unfinished',
  'recorded',
];
const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

export const READING_SPECS: Record<keyof ReadingOptions, OptionSpec> = {
  detail: ['--detail <level>', 'how much of each cell shows', ['compact', 'normal', 'full']],
  outputLines: ['--output-lines <n>', `rows of output under a command (default: ${DEFAULT_VIEW.outputLines})`, count],
  format: ['--format <format>', 'print a log in this format', ['text', 'markdown', 'json']],
  keepSecrets: ['--keep-secrets', 'do not mask keys and passwords'],
  uncut: ['--uncut', "do not cut Markdown to fit GitHub's 1 MiB"],
  summary: ['--summary', 'print only the prompt, verdict, failures, changed files and answer'],
  speed: ['--speed <factor>', 'how much faster than real time (default: 1)', factor],
  wait: ['--wait', "exit with the run's code when its turn ends"],
  file: ['--file <path>', 'only runs whose patches changed this file or folder', matching(/\S/, 'Expected a path.')],
  folder: ['--folder <dir>', 'only runs that were made in this folder or under it'],
  since: [
    '--since <when>',
    'only runs active since a date (2027-01-31) or an age (90m, 12h, 7d)',
    (it) => time(it, '00:00'),
  ],
  until: ['--until <when>', 'only runs that had started by a date or an age', (it) => time(it, '23:59:59.999')],
  state: ['--state <state>', `only runs in one of these states (repeatable): ${STATES.join(', ')}`, repeatable(states)],
  limit: ['--limit <n>', 'stop after this many runs', count],
};

export const DISPLAY: (keyof ReadingOptions)[] = ['detail', 'outputLines'];
export const LOG: (keyof ReadingOptions)[] = [...DISPLAY, 'format', 'summary', 'keepSecrets', 'uncut'];

function states(list: string): string[] {
  return list
    .toLowerCase()
    .split(',')
    .map(matching(new RegExp(`^(?:${STATES.join('|')})$`), `Expected ${STATES.join(', ')}.`));
}

/** A date alone is a local day, taken at `timeOfDay`. Other ways to write a date are ambiguous, and are refused. */
function time(value: string, timeOfDay: string): number {
  const [, amount, unit = ''] = /^(\d+)([mhdw])$/.exec(value) ?? [];
  if (amount) return Date.now() - Number(amount) * (UNIT_MS[unit] ?? 0);
  const [, day = '', rest = timeOfDay] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(value) ?? [];
  const at = Date.parse(`${day}T${rest}`);
  // JavaScript would turn 30 February into 2 March.
  if (day && !Number.isNaN(at) && new Date(day).toISOString().startsWith(day)) return at;
  throw new InvalidArgumentError(
    'Expected a date such as 2027-01-31 or 2027-01-31T09:00, or an age such as 12h or 7d.',
  );
}
