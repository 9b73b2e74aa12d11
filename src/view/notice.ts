import type { CellOf, NoticeCell, SeparatorCell } from '../run/cells.js';
import { durationOf } from '../run/duration.js';
import { CYAN, DIM, type Line, RED, span, textLines, YELLOW } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { splitLine } from '../text/wrap.js';
import { callHeader, callLines, callTitle } from './call.js';
import type { ViewContext } from './context.js';
import { formatElapsed, plural } from './format.js';
import { BULLET, fitRows, hanging, withGutter, wrapBlock } from './rows.js';

const COMPACTION = { running: 'Compacting context', completed: 'Context compacted', noun: 'compaction' };
const SLEEP = { running: 'Sleeping', completed: 'Slept', noun: 'sleep' };
// A turn is long enough to mention once its clock reads more than a minute.
const LONG_TURN_MS = 61_000;

export function noticeLines({ level, text, hint }: NoticeCell, { width }: ViewContext): Line[] {
  const style = { info: undefined, warning: YELLOW, error: RED }[level];
  const lines = textLines(text.trimEnd(), style);
  if (hint) lines.push([...(lines.pop() ?? []), span(` ${hint}`, DIM)]);
  if (level === 'warning') return wrapBlock(lines, width, hanging(span('⚠ ', style)));
  return fitRows(
    withGutter(lines, level === 'info' ? hanging(BULLET) : { first: [span('■ ', style)], rest: [] }),
    width,
  );
}

export function separatorLines({ workedMs = 0, files, failures }: SeparatorCell, { width }: ViewContext): Line[] {
  const news = [files ? `${plural(files, 'file')} changed` : [], failures ? plural(failures, 'failure') : []].flat();
  const time = workedMs >= (news.length > 0 ? 1000 : LONG_TURN_MS) ? [`Worked for ${formatElapsed(workedMs)}`] : [];
  // On a narrow screen the time gives way.
  const labels = [[...time, ...news], news].map((parts) => (parts.length > 0 ? `─ ${parts.join(' · ')} ` : ''));
  const label = labels.find((each) => each.length < width) || labels.findLast(Boolean) || '';
  return splitLine([span(label.padEnd(width, '─'), DIM)], width).slice(0, 1);
}

/** The findings come as a message of their own. */
export function reviewLines({ phase, text }: CellOf<'review'>, { width }: ViewContext): Line[] {
  const banner = phase === 'started' ? `>> Code review started: ${text} <<` : '<< Code review finished >>';
  return fitRows([[span(banner, CYAN)]], width);
}

export function compactionLines(cell: CellOf<'compaction'>, view: ViewContext): Line[] {
  const title = callTitle(cell.status, COMPACTION);
  return callLines(
    cell,
    cell.status === 'completed' ? [BULLET, span(title)] : callHeader(cell.status, title, view),
    view,
  );
}

export function sleepLines(cell: CellOf<'sleep'>, view: ViewContext): Line[] {
  const { status, plannedMs } = cell;
  const header = callHeader(status, callTitle(status, SLEEP), view);
  if (plannedMs === undefined) return callLines(cell, header, view);
  const sleptMs = durationOf(cell) ?? plannedMs;
  const length = formatElapsed(Math.max(1000, plannedMs));
  header.push(span(` for ${sleptMs < plannedMs - 1000 ? `${formatElapsed(sleptMs)} of ${length}` : length}`));
  return callLines(cell, header, view);
}

export function unknownLines({ name }: CellOf<'unknown'>, { width }: ViewContext): Line[] {
  return [truncateLine([BULLET, span(name), span(' (not shown)', DIM)], width)];
}
