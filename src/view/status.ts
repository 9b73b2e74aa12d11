import type { Run, TurnStatus } from '../run/run.js';
import { elapsedMs } from '../run/turns.js';
import { BOLD, DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { splitLine } from '../text/wrap.js';
import { SHIMMER } from './call.js';
import type { ViewContext } from './context.js';
import { formatElapsed, plural } from './format.js';
import { BRANCH, firstLine, SPACE, withGutter, wrapText } from './rows.js';

export interface StatusOptions {
  /** Absent when the source has no times. */
  readonly now: number | undefined;
  /** Absent when this view cannot interrupt. */
  readonly interruptKey: string | undefined;
  /** Whether `/ps` and `/stop` can be typed. */
  readonly terminalHints: boolean;
}

const SILENCE_MS = 30_000;
const DETAIL_ROWS = 3;

/** The status row with its details or, where there is none, the count of background terminals. */
export function statusLines({ turn, active, terminals }: Run, view: ViewContext, options: StatusOptions): Line[] {
  // A screen reader would speak the clock every second.
  const now = view.theme.screenReader ? undefined : options.now;
  const hints = options.terminalHints ? ' · /ps to view · /stop to close' : '';
  const background = terminals.length > 0 ? `${plural(terminals.length, 'background terminal')} running${hints}` : '';
  const silence = turn && silenceNote(turn, active, now);
  if (!turn || (turn.answering && !turn.retry && !turn.interrupting && !silence)) {
    return background ? splitLine([span(`  ${background}`, DIM)], view.width).slice(0, 1) : [];
  }
  const title = span(titleOf(turn), view.animations ? SHIMMER : BOLD);
  const notes = [clockNote(turn, { ...options, now }), background].filter(Boolean).join(' · ');
  const row = [
    ...(view.animations ? [span('•', SHIMMER), SPACE] : []),
    title,
    ...(notes ? [SPACE, span(notes, DIM)] : []),
  ];
  const details = detailRows(turn, view.width - 4).concat(silence ? [[span(silence, DIM)]] : []);
  return [row, ...withGutter(details, BRANCH)].map((line) => truncateLine(line, view.width));
}

function titleOf({ interrupting, retry, busy, reviews = [], waitingOn, title }: TurnStatus): string {
  if (interrupting) return 'Interrupting';
  if (reviews.length > 0)
    return `Reviewing ${reviews.length > 1 ? `${reviews.length} approval requests` : 'approval request'}`;
  return retry?.message ?? busy?.title ?? (waitingOn ? 'Waiting for background terminal' : title);
}

function clockNote(turn: TurnStatus, { now, interruptKey }: StatusOptions): string {
  const elapsed = elapsedMs(turn, now);
  const parts = elapsed === undefined ? [] : [formatElapsed(elapsed)];
  if (interruptKey && !turn.interrupting) parts.push(`${interruptKey} to interrupt`);
  return parts.length > 0 ? `(${parts.join(' • ')})` : '';
}

/** A turn that waits for a person is not silent, nor is one that sleeps for as long as it said. */
function silenceNote(
  { lastEventAt, awaitingApproval }: TurnStatus,
  active: Run['active'],
  now: number | undefined,
): string {
  if (now === undefined || lastEventAt === undefined || awaitingApproval.length > 0) return '';
  const isAsleep = active.some(
    (cell) => cell.kind === 'sleep' && now < (cell.startedAt ?? now) + (cell.plannedMs ?? 0) + SILENCE_MS,
  );
  return !isAsleep && now - lastEventAt >= SILENCE_MS ? `No activity for ${formatElapsed(now - lastEventAt)}` : '';
}

function detailRows({ retry, busy, reviews = [], waitingOn }: TurnStatus, width: number): Line[] {
  const subjects =
    reviews.length > 0
      ? reviews.map(({ subject }) => subject)
      : [(busy ? busy.details : waitingOn?.command) ?? []].flat();
  if (!retry) return subjects.slice(0, DETAIL_ROWS).map((subject) => [span(firstLine(subject), DIM)]);
  const text = retry.details?.trim().slice(0, (DETAIL_ROWS + 1) * width * 4);
  if (!text) return [];
  const rows = wrapText(text.charAt(0).toUpperCase() + text.slice(1), DIM, width, { first: [], rest: [] });
  const last = rows[DETAIL_ROWS - 1];
  if (!last || rows.length === DETAIL_ROWS) return rows;
  return [...rows.slice(0, DETAIL_ROWS - 1), [...last, span('…', DIM)]];
}
