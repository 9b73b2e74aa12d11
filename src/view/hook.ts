import type { CellOf } from '../run/cells.js';
import { BOLD, DIM, type Line, span, textLines } from '../text/line.js';
import { callBullet, callLines, FAILURE, SHIMMER, SUCCESS } from './call.js';
import type { ViewContext } from './context.js';
import { SPACE, withGutter } from './rows.js';

type HookCell = CellOf<'hook'>;

export function hookLines(cell: HookCell, view: ViewContext): Line[] {
  const { event, outcome, entries } = cell;
  if (outcome === 'running') return runningHookLines(cell, 1, view);
  if (outcome === 'completed' && entries.length === 0) return [];
  const warned = entries.some(({ kind }) => kind === 'warning');
  const bullet = span('•', outcome !== 'completed' ? FAILURE : warned ? BOLD : SUCCESS);
  return callLines(cell, [bullet, span(` ${event} hook (${outcome})`)], view, () => entries.flatMap(entryLines));
}

/** `count` hooks that run for the same event with the same message. */
export function runningHookLines(cell: HookCell, count: number, view: ViewContext): Line[] {
  const { event, message } = cell;
  const title = count === 1 ? `Running ${event} hook` : `Running ${count} ${event} hooks`;
  const header = [callBullet('running', view), SPACE, span(title, view.animations ? SHIMMER : BOLD)];
  return callLines(cell, message ? [...header, span(': '), span(message, DIM)] : header, view);
}

function entryLines({ kind, text }: HookCell['entries'][number]): Line[] {
  const label = kind === 'context' ? 'hook context' : kind;
  return withGutter(textLines(text), { first: [span(`  ${label}: `)], rest: [span('    ')] });
}
