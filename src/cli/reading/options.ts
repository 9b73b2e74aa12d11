import type { DisplayFlags } from '../../flags.js';
import { DEFAULT_VIEW } from '../../view/context.js';
import { count, factor, type OptionSpec } from '../option-parsers.js';

/** The options that decide which runs are shown, and how. */
export interface ReadingOptions extends Partial<DisplayFlags> {
  readonly format?: 'text' | 'markdown' | 'json';
  readonly keepSecrets?: boolean;
  readonly uncut?: boolean;
  readonly summary?: boolean;
  readonly speed?: number;
}

export const READING_SPECS: Record<keyof ReadingOptions, OptionSpec> = {
  detail: ['--detail <level>', 'how much of each cell shows', ['compact', 'normal', 'full']],
  outputLines: ['--output-lines <n>', `rows of output under a command (default: ${DEFAULT_VIEW.outputLines})`, count],
  format: ['--format <format>', 'print a log in this format', ['text', 'markdown', 'json']],
  keepSecrets: ['--keep-secrets', 'do not mask keys and passwords'],
  uncut: ['--uncut', "do not cut Markdown to fit GitHub's 1 MiB"],
  summary: ['--summary', 'print only the prompt, verdict, failures, changed files and answer'],
  speed: ['--speed <factor>', 'how much faster than real time (default: 1)', factor],
};

export const DISPLAY: (keyof ReadingOptions)[] = ['detail', 'outputLines'];
export const LOG: (keyof ReadingOptions)[] = [...DISPLAY, 'format', 'summary', 'keepSecrets', 'uncut'];
