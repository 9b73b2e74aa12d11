import type { DialogContext } from '../dialogs/dialog.js';
import { type KeyAction, keyHint } from '../input/keymap.js';
import { BLANK, DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import { fittingLength, graphemes, textWidth } from '../text/width.js';

type Hint = readonly [purpose: string, ...actions: KeyAction<'pager'>[]];

const HINTS: readonly (readonly Hint[])[] = [
  [
    ['to scroll', 'scroll_up', 'scroll_down'],
    ['to page', 'page_up', 'page_down'],
    ['to jump', 'jump_top', 'jump_bottom'],
  ],
  [
    ['to quit', 'close'],
    ['to search', 'search'],
    ['failure', 'next_failure', 'previous_failure'],
    ['prompt', 'next_prompt', 'previous_prompt'],
    ['patch', 'next_patch', 'previous_patch'],
  ],
  [
    ['to pick a cell', 'previous_cell', 'next_cell'],
    ['to copy its command', 'copy_command'],
    ['to copy its output', 'copy_output'],
  ],
];
const SEARCH_HINTS: readonly Hint[] = [['for the next/previous', 'next_match', 'previous_match']];
const ROOMY_HEIGHT = 10;
const HINT_GAP = '   ';

export interface Frame {
  readonly title: string;
  readonly percent: number;
  /** Takes the last row of hints. */
  readonly status?: Line;
}

/** Rows left for the transcript between the title and the rule and hints. */
export function bodyHeight(height: number): number {
  return Math.max(1, height - 2 - (height < ROOMY_HEIGHT ? 1 : HINTS.length));
}

export function framed(body: readonly Line[], { title, percent, status }: Frame, context: DialogContext): Line[] {
  const { width, height, theme } = context;
  const filler = Array<Line>(bodyHeight(height) - body.length).fill(theme.screenReader ? BLANK : [span('~')]);
  const hints = (height < ROOMY_HEIGHT ? HINTS.slice(1, 2) : HINTS).map((row) => hintLine(row, context));
  if (status) hints.splice(-1, 1, truncateLine(status, width));
  const rule = `${'─'.repeat(width)} ${percent}% ─`.slice(-width);
  const heading = theme.screenReader ? truncateLine([span(title)], width) : titleLine(title, width);
  return [heading, ...body, ...filler, [span(rule, DIM)], ...hints].slice(0, height);
}

/** The search in force, with its keys. */
export function searchStatus(query: string, context: DialogContext): Line {
  const label = span(` /${query}  `);
  return [label, ...hintLine(SEARCH_HINTS, { ...context, width: context.width - textWidth(label.text) })];
}

function titleLine(title: string, width: number): Line {
  const letters = graphemes(span(title.replaceAll(' ', '').toUpperCase()).text);
  const text = `/ ${letters.join(' ')} ${'/ '.repeat(width)}`;
  return [span(text.slice(0, fittingLength(text, 0, width)), DIM)];
}

/** As many whole hints as fit. One whose keys are all unbound is left out. */
function hintLine(hints: readonly Hint[], { keymap, width }: DialogContext): Line {
  let text = '';
  for (const [purpose, ...actions] of hints) {
    const keys = actions.flatMap((action) => keyHint(keymap, 'pager', action) ?? []).map(asCapital);
    if (keys.length === 0) continue;
    const longer = `${text}${text === '' ? ' ' : HINT_GAP}${keys.join('/')} ${purpose}`;
    if (textWidth(longer) <= width) text = longer;
  }
  return text === '' ? BLANK : [span(text, DIM)];
}

function asCapital(hint: string): string {
  return /^shift \+ [a-z]$/.test(hint) ? hint.slice(-1).toUpperCase() : hint;
}
