import type { ViewContext } from '../view/context.js';
import { displayPath, formatDuration, formatElapsed, formatTokens, homePath, plural } from '../view/format.js';
import { firstLine } from '../view/rows.js';
import type { Certainty, Named, Report, ReportedAgent, ReportedFailure, ReportedFile } from './report.js';

/** A part of a summary, in words that text and Markdown share. */
export interface Section {
  readonly title: string;
  /** Follows the title. */
  readonly remark: string;
  /** `name` is a command, a call, a path or an agent. */
  readonly entries: readonly { readonly name: string; readonly note: string }[];
}

export const MISSING_AGENT = 'its rollout is missing or unreadable, so its work and tokens are not counted';

const LONGEST_NAME = 500;
const EDITED_AFTER: Record<Certainty, string> = {
  yes: 'files were edited after',
  maybe: 'files may have been edited after',
};

/** The model, folder, branch and time, as far as they are known. */
export function openingFacts({ model, effort, cwd, branch, durationMs, turns }: Report, view: ViewContext): string[] {
  const ended = Object.entries(turns ?? {}).filter(([, count]) => count > 0);
  const total = ended.reduce((sum, [, count]) => sum + count, 0);
  return [
    model && [model, effort].filter(Boolean).join(' '),
    cwd && homePath(cwd, view.home),
    branch && `branch ${branch}`,
    durationMs !== undefined && `${durationMs < 1000 ? formatDuration(durationMs) : formatElapsed(durationMs)} in all`,
    total > 1 && `${total} turns (${ended.map(([outcome, count]) => `${count} ${outcome}`).join(', ')})`,
  ].flatMap((fact) => fact || []);
}

export function sectionsOf(report: Report, view: ViewContext): Section[] {
  const listed = (section: Section): Section[] => (section.entries.length > 0 ? [section] : []);
  const remark = `${plural(report.gaps, 'part')} of the record could not be read`;
  return [
    ...(report.gaps > 0 ? [{ title: 'Incomplete:', remark, entries: [] }] : []),
    failuresSection(report),
    ...listed(stalePassesSection(report)),
    filesSection(report, view),
    ...listed(writesSection(report)),
    ...listed({ title: 'Sub-agents:', remark: `${report.agents.length}`, entries: report.agents.map(agentEntry) }),
    slowestSection(report),
    ...listed(silencesSection(report)),
  ];
}

function failuresSection(report: Report): Section {
  const { failures, failureCount, commands, commandsWithoutExitCode: unknown } = report;
  const count = failureCount || (unknown > 0 || isIncomplete(report) ? '0 known' : 'none');
  const unsure = unknown > 0 ? `, ${unknown} with no recorded exit code` : '';
  const all = commands > 0 ? ` · ${plural(commands, 'command')} in all${unsure}` : '';
  return {
    title: 'Failures:',
    remark: `${count}${unlisted(failureCount - timesOf(failures))}${all}`,
    entries: failures.map((failure) => entry(failure, failureNote(failure))),
  };
}

function failureNote({ exitCode, times, passedLater, editedAfter }: ReportedFailure): string {
  const later = (passedLater ? ', passed later' : '') + (editedAfter ? `, but ${EDITED_AFTER[editedAfter]}` : '');
  return `(${exitCode ? `exit ${exitCode}` : 'failed'})${times > 1 ? ` ×${times}` : ''}${later}`;
}

function stalePassesSection({ stalePasses, stalePassCount }: Report): Section {
  return {
    title: 'Passed, and not run again:',
    remark: `${stalePassCount}${unlisted(stalePassCount - stalePasses.length)}`,
    entries: stalePasses.map((pass) => entry(pass, `(${EDITED_AFTER[pass.editedAfter]})`)),
  };
}

function filesSection(report: Report, view: ViewContext): Section {
  const { files, unlistedChanges, possibleWriteCount } = report;
  const count = files.length || (possibleWriteCount > 0 || isIncomplete(report) ? '0 known' : 'none');
  return {
    title: 'Files changed:',
    remark: `${count}${unlistedChanges > 0 ? `, and ${plural(unlistedChanges, 'change')} to others` : ''}`,
    entries: files.map((file) => {
      const label = (file.movedFrom ? `${displayPath(file.movedFrom, view)} → ` : '') + displayPath(file.path, view);
      const others = file.byMainThread && file.agents.length > 0 ? ['the main thread'] : [];
      return entry({ label, agent: [...others, ...file.agents].join(', ') }, fileNote(file));
    }),
  };
}

function fileNote({ kind, added, removed }: ReportedFile): string {
  const verb = { add: 'added', delete: 'deleted', update: 'edited' }[kind];
  return added === undefined ? verb : `(+${added} -${removed}) ${verb}`;
}

function writesSection({ possibleWrites, possibleWriteCount }: Report): Section {
  return {
    title: 'Commands that may have written files:',
    remark: `${possibleWriteCount}${unlisted(possibleWriteCount - timesOf(possibleWrites))}`,
    entries: possibleWrites.map((write) => entry(write, write.times > 1 ? `×${write.times}` : '')),
  };
}

function agentEntry({ name, missing, outcome, usage }: ReportedAgent): Section['entries'][number] {
  const facts = missing ? [MISSING_AGENT] : [outcome, usage && `${formatTokens(usage.input + usage.output)} tokens`];
  return entry({ label: name }, facts.flatMap((fact) => (fact ? `· ${fact}` : [])).join(' '));
}

function slowestSection({ slowest }: Report): Section {
  return {
    title: 'Slowest steps:',
    remark: slowest.length > 0 ? '' : 'no durations recorded',
    entries: slowest.map((call) => entry(call, `• ${formatDuration(call.durationMs)}`)),
  };
}

function silencesSection({ silences }: Report): Section {
  const entries = silences.map(({ during, after, durationMs }) => {
    const label = during === undefined ? `after ${after ?? 'the prompt'}` : `during ${during}`;
    return entry({ label }, `• no activity for ${formatElapsed(durationMs)}`);
  });
  return { title: 'Long silences:', remark: '', entries };
}

function entry({ label, agent }: Named, note: string): Section['entries'][number] {
  const name = firstLine(label);
  return {
    name: name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name,
    note: [note, agent && `· by ${agent}`].filter(Boolean).join(' '),
  };
}

function isIncomplete({ agents, gaps }: Report): boolean {
  return gaps > 0 || agents.some(({ missing }) => missing);
}

function timesOf(calls: readonly { readonly times: number }[]): number {
  return calls.reduce((sum, { times }) => sum + times, 0);
}

function unlisted(count: number): string {
  return count > 0 ? `, ${plural(count, 'earlier one')} not listed` : '';
}

/** The prompt, cut to a few lines. */
export function openingPrompt({ prompt = '', prompts }: Report): string {
  const later = prompts > 1 ? `\n(and ${plural(prompts - 1, 'later prompt')})` : '';
  return (excerpt(prompt, 10, 1000) + later).trim();
}

export function closingMessage({ answer, lastMessage }: Report): { title: string; text: string } | undefined {
  const text = excerpt(answer ?? lastMessage ?? '', 400, 20_000);
  return text === '' ? undefined : { title: answer === undefined ? 'Last message:' : 'Final answer:', text };
}

function excerpt(text: string, lines: number, characters: number): string {
  const whole = text.trim();
  const kept = whole.slice(0, characters).split('\n', lines).join('\n');
  return kept === whole ? whole : `${kept}\n\n… ${formatTokens(whole.length - kept.length)} more characters`;
}
