import type { Usage } from '../protocol/event.js';
import { CYAN, DIM, GREEN, type Line, MAGENTA, type Span, spaces, span } from '../text/line.js';
import { isLight } from '../text/theme.js';
import { truncateLine } from '../text/truncate.js';
import { lineWidth } from '../text/width.js';
import type { ViewContext } from './context.js';
import { homePath, shortFolder } from './format.js';
import { separated } from './rows.js';

/** One of the things that `tui.status_line` names. */
export interface FooterItem {
  readonly text: string;
  readonly color?: 'model' | 'folder';
}

export interface Footer {
  readonly model: string | undefined;
  readonly effort: string | undefined;
  /** A service tier other than the ordinary one, such as `fast`. */
  readonly tier?: string;
  readonly cwd: string | undefined;
  /** The remote server that the folder is on. */
  readonly host?: string;
  readonly goal?: { readonly status: string };
  /** Says that this is not the main thread. */
  readonly aside?: string;
  /** In percent. */
  readonly contextLeft?: number;
  readonly planMode: boolean;
  readonly cycleKey: string | undefined;
  readonly vimMode?: 'normal' | 'insert' | 'visual';
  /** The draft is a `!` command. */
  readonly shellMode?: boolean;
  /** What the user wants in place of the model, the folder and the context. */
  readonly items?: readonly FooterItem[];
  /** Takes the place of the model and the folder. */
  readonly hint?: string;
}

const MARGIN = 2;
const LEAST_FOLDER = 12;
const COLORS = {
  dark: { model: '#f6e2b7', folder: '#abdfa7' },
  light: { model: '#8a5a00', folder: '#2f7d1f' },
} as const;
const VIM_MODES = {
  normal: span('Vim: Normal', MAGENTA),
  insert: span('Vim: Insert', GREEN),
  visual: span('Vim: Visual', CYAN),
};
const GOAL_STATES = new Map<string | undefined, readonly [state: string, advice?: string]>([
  ['active', ['Pursuing goal']],
  ['paused', ['Goal paused', '/goal resume']],
  ['blocked', ['Goal blocked', '/goal resume']],
  ['usageLimited', ['Goal hit a usage limit', '/goal resume']],
  ['budgetLimited', ['Goal out of budget']],
  ['complete', ['Goal achieved']],
]);
// Codex leaves the instructions and tools, which are always there, out of the percentage.
const BASELINE_TOKENS = 12_000;

/** The row under the composer. As it narrows the context goes, then the key hint, then the folder; the modes stay. */
export function footerLine(footer: Footer, view: ViewContext): Line {
  const room = view.width - 2 * MARGIN;
  const wanted = lineWidth(factSpans({ ...footer, contextLeft: undefined }, Number.POSITIVE_INFINITY, view));
  const withHint = modeSpans(footer, footer.cycleKey);
  const right = truncateLine(wanted + lineWidth(withHint) < room ? withHint : modeSpans(footer, undefined), room);
  const leftRoom = right.length > 0 ? room - lineWidth(right) - 1 : room;
  const left = truncateLine(factSpans(footer, leftRoom, view), leftRoom);
  const gap = right.length > 0 ? [spaces(room - lineWidth(left) - lineWidth(right))] : [];
  return [spaces(MARGIN), ...left, ...gap, ...right];
}

/** How much of the model's context is free, in percent, if the source says. */
export function contextLeft(usage: Usage | undefined): number | undefined {
  if (!usage?.context) return undefined;
  const capacity = usage.context.window - BASELINE_TOKENS;
  const used = Math.max(0, usage.context.used - BASELINE_TOKENS);
  return capacity > 0 ? Math.round((100 * Math.max(0, capacity - used)) / capacity) : 0;
}

function factSpans(footer: Footer, room: number, view: ViewContext): Line {
  const { model, effort, tier, cwd, host, contextLeft: percent, hint } = footer;
  if (hint) return [span(hint, DIM)];
  const colors = COLORS[isLight(view.theme) ? 'light' : 'dark'];
  if (footer.items)
    return separated(
      footer.items.map(({ text, color }) => [span(text, color ? { fg: colors[color] } : DIM)]),
      ' · ',
    );
  const name = model ? [span([model, effort ?? 'default', tier].filter(Boolean).join(' '), { fg: colors.model })] : [];
  const layout = (context: Span[]): Line => {
    const where = host ? `${host}:` : '';
    const folderRoom = room - lineWidth(separated([name, context], ' · ')) - 3 - where.length;
    const path = cwd && where + shortFolder(homePath(cwd, view.home), Math.max(folderRoom, LEAST_FOLDER));
    return separated([name, path ? [span(path, { fg: colors.folder })] : [], context], ' · ');
  };
  const full = layout(percent === undefined ? [] : [span(`${percent}% context left`, DIM)]);
  return [full, layout([])].find((line) => lineWidth(line) <= room) ?? name;
}

function modeSpans({ vimMode, planMode, shellMode, goal, aside }: Footer, cycleKey: string | undefined): Line {
  if (shellMode) return [span('Shell mode', { fg: 9 })];
  const plan = planMode ? [span(cycleKey ? `Plan mode (${cycleKey} to cycle)` : 'Plan mode', MAGENTA)] : [];
  const [state = `Goal ${goal?.status}`, advice] = GOAL_STATES.get(goal?.status) ?? [];
  const pursuit = goal ? [span(cycleKey && advice ? `${state} (${advice})` : state, MAGENTA)] : [];
  return separated([aside ? [span(aside, CYAN)] : [], vimMode ? [VIM_MODES[vimMode]] : [], pursuit, plan], ' | ');
}
