import { createPrinter, type PrinterOptions } from '../export/printer.js';
import type { Cell } from '../run/cells.js';
import type { Run } from '../run/run.js';
import type { AgentWork } from '../run-files/agents.js';
import type { ColorDepth } from '../text/theme.js';
import { DEFAULT_VIEW, type Detail, type ViewContext } from '../view/context.js';

// A rule is drawn across the whole width, so even `Infinity` needs an end.
const WIDEST = 10_000;

export interface DisplayOptions {
  /** Columns to wrap at. */
  readonly width?: number;
  /** The default is `normal`, which is Codex's look. */
  readonly detail?: Detail;
  /** Rows of output under a command. The default is 5. */
  readonly outputLines?: number;
  /** Paths inside this folder are shown relative to it. */
  readonly cwd?: string;
}

export interface RenderOptions extends DisplayOptions {
  /** The run that the cells are from. With it, the verdict and token use come last. */
  readonly run?: Run;
  /** With `run`: give the summary in place of the cells. */
  readonly summary?: boolean;
  /** The run's sub-agents, from `readAgents`. Their cells follow the run's, and the summary and tokens include them. */
  readonly agents?: readonly AgentWork[];
  /** Leave keys and passwords as they are. By default they are masked. */
  readonly keepSecrets?: boolean;
}

/** Cells as `codex-ink show` prints them. There are no escape codes unless `color` is set. */
export function renderText(cells: readonly Cell[], options: RenderOptions & { readonly color?: boolean } = {}): string {
  return render('text', cells, options, options.color ? 24 : 1);
}

/** Cells as Markdown that nothing in them can break out of. */
export function renderMarkdown(cells: readonly Cell[], options: Omit<RenderOptions, 'width'> = {}): string {
  return render('markdown', cells, options, 1);
}

export function viewOf(options: DisplayOptions, depth: ColorDepth): ViewContext {
  const { width = DEFAULT_VIEW.width, detail = DEFAULT_VIEW.detail, outputLines = DEFAULT_VIEW.outputLines } = options;
  const sizes = { width: atLeastOne(Math.min(width, WIDEST)), outputLines: atLeastOne(outputLines) };
  return { ...DEFAULT_VIEW, ...sizes, detail, cwd: options.cwd, theme: { depth } };
}

/** A host's sizes come from arithmetic, such as `columns / 2`, and the views count in whole cells. */
function atLeastOne(size: number): number {
  return size >= 1 ? Math.floor(size) : 1;
}

function render(
  format: PrinterOptions['format'],
  cells: readonly Cell[],
  options: RenderOptions,
  depth: ColorDepth,
): string {
  const { run, summary = false, agents = [], keepSecrets, cwd = run?.session.cwd } = options;
  if (summary && !run) throw new TypeError('The `summary` option needs the `run` option.');
  const printer = createPrinter({
    format,
    summary,
    keepSecrets,
    view: viewOf({ ...options, cwd }, depth),
    env: process.env,
  });
  return (
    printer.cells(cells) +
    agents.map(printer.agent).join('') +
    (run ? printer.end({ ...run, session: { ...run.session, cwd } }) : '')
  );
}
