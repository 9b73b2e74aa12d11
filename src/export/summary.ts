import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import { BLANK, BOLD, DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { textWidth } from '../text/width.js';
import { wrapLine } from '../text/wrap.js';
import type { ViewContext } from '../view/context.js';
import { displayPath, formatDuration, plural } from '../view/format.js';
import { BRANCH, BULLETED, firstLine } from '../view/rows.js';
import { type ChangedFile, createTally, type Failure, type Tally } from './tally.js';
import { verdictLine } from './verdict.js';

/** What a summary says, for either format to lay out. */
export interface Summary {
  readonly verdict: Line;
  /** Why the last turn failed. */
  readonly error?: string;
  readonly sections: readonly Section[];
}

export interface Section {
  readonly title: string;
  /** Follows the title. */
  readonly remark: string;
  /** `name` is a command, a call or a path. */
  readonly entries: readonly { readonly name: string; readonly note: string }[];
}

// With less room than this for a name, its note wraps instead.
const LEAST_NAME_WIDTH = 20;

/** The verdict, the calls that failed, the files that changed, the slowest steps and the tokens. */
export function summaryLines(cells: Iterable<Cell>, run: Run, view: ViewContext): Line[] {
  const tally = createTally();
  for (const cell of cells) tally.add(cell);
  return drawSummary(summarize(tally, run, view), view);
}

export function summarize(tally: Tally, run: Run, view: ViewContext): Summary {
  return {
    verdict: verdictLine(run),
    error: run.outcome === 'failed' ? tally.lastError : undefined,
    sections: [failuresSection(tally), filesSection(tally, view), slowestSection(tally)],
  };
}

export function drawSummary({ verdict, error, sections }: Summary, { width }: ViewContext): Line[] {
  const lines = wrapLine(verdict, width, BULLETED).concat(error ? wrapLine([span(error)], width, BRANCH) : []);
  for (const { title, remark, entries } of sections) {
    lines.push(BLANK, ...wrapLine([span(title, BOLD), span(` ${remark}`, DIM)], width, BULLETED));
    for (const [index, { name, note }] of entries.entries()) {
      const room = Math.max(LEAST_NAME_WIDTH, width - 5 - textWidth(note));
      const entry = [...truncateLine([span(name)], room), span(` ${note}`, DIM)];
      lines.push(...wrapLine(entry, width, { first: index === 0 ? BRANCH.first : BRANCH.rest, rest: BRANCH.rest }));
    }
  }
  return lines;
}

function failuresSection({ failures, failedCalls, commands }: Tally): Section {
  const listed = [...failures.values()];
  const unlisted = listed.reduce((rest, { times }) => rest - times, failedCalls);
  const count = `${failedCalls || 'none'}${unlisted > 0 ? `, ${plural(unlisted, 'earlier one')} not listed` : ''}`;
  return {
    title: 'Failures:',
    remark: commands > 0 ? `${count} · ${plural(commands, 'command')} in all` : count,
    entries: listed.map((failure) => ({ name: firstLine(failure.label), note: failureNote(failure) })),
  };
}

function failureNote({ exitCode, times, passedLater }: Failure): string {
  const repeats = times > 1 ? ` ×${times}` : '';
  return `(${exitCode ? `exit ${exitCode}` : 'failed'})${repeats}${passedLater ? ', passed later' : ''}`;
}

function filesSection({ files, unlistedChanges }: Tally, view: ViewContext): Section {
  const entries = Array.from(files, ([path, file]) => ({
    name: (file.movedFrom ? `${displayPath(file.movedFrom, view)} → ` : '') + displayPath(path, view),
    note: fileNote(file),
  }));
  const unlisted = unlistedChanges > 0 ? `, and ${plural(unlistedChanges, 'change')} to others` : '';
  return { title: 'Files changed:', remark: `${files.size || 'none'}${unlisted}`, entries };
}

function fileNote({ kind, counts }: ChangedFile): string {
  const verb = { add: 'added', delete: 'deleted', update: 'edited' }[kind];
  return counts ? `(+${counts.added} -${counts.removed}) ${verb}` : verb;
}

function slowestSection({ slowest }: Tally): Section {
  return {
    title: 'Slowest steps:',
    remark: slowest.length > 0 ? '' : 'no durations recorded',
    entries: slowest.map(({ label, ms }) => ({ name: firstLine(label), note: `• ${formatDuration(ms)}` })),
  };
}
