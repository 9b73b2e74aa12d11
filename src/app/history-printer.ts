import { advanceMarkdown, MARKDOWN_START, type MarkdownCursor } from '../markdown/stream.js';
import type { Cell } from '../run/cells.js';
import { streamingMessage } from '../run/commit.js';
import type { Screen } from '../terminal/screen.js';
import { BLANK, type Line } from '../text/line.js';
import { cellLines, rawLines } from '../view/cell.js';
import { markdownOptions, messageRows } from '../view/message.js';
import type { AppState, Frame } from './state.js';

/** How much of a streaming message is in scrollback already. */
interface Progress {
  readonly id: string;
  readonly source: string;
  readonly cursor: MarkdownCursor;
  readonly begun: boolean;
  readonly tail: readonly Line[];
}

/** Prints each row of history once: a cell when it is committed, and a message's rows as they settle. */
export class HistoryPrinter {
  private next = 0;
  private progress: Progress | undefined;
  private drawnFor: AppState['view'] | undefined;

  constructor(
    private readonly screen: Screen,
    private readonly state: () => AppState,
  ) {}

  /** Carries on from the cell at `index`, whatever was printed before. */
  restartAt(index: number): void {
    this.next = index;
    this.progress = undefined;
  }

  catchUp(): Frame['messageTail'] {
    const { history, run, raw, view } = this.state();
    for (const cell of history.slice(this.next)) this.printCell(cell);
    this.next = history.length;
    const message = raw ? undefined : streamingMessage(run);
    if (!message) return undefined;
    const current = this.progress?.id === message.id && this.progress.source === message.text && this.drawnFor === view;
    if (!current) this.printMessage(message.id, message.text, false);
    this.drawnFor = view;
    return { id: message.id, rows: this.progress?.tail ?? [] };
  }

  private printCell(cell: Cell): void {
    const { progress } = this;
    // A final text that contradicts the printed rows has to be printed whole.
    const continues = cell.kind === 'message' && progress?.id === cell.id && progress.begun;
    if (continues && cell.text.startsWith(progress.source.slice(0, progress.cursor.offset))) {
      this.printMessage(cell.id, cell.text, true);
    } else {
      const redraw = (): Line[] => {
        const { raw, view } = this.state();
        const rows = raw ? rawLines(cell, view) : cellLines(cell, view);
        return rows.length === 0 ? rows : [BLANK, ...rows];
      };
      this.screen.print({ rows: redraw(), redraw });
    }
    this.progress = undefined;
  }

  private printMessage(id: string, source: string, ended: boolean): void {
    const { cursor: from, begun } = this.progress?.id === id ? this.progress : { cursor: MARKDOWN_START, begun: false };
    const advance = (): ReturnType<typeof advanceMarkdown> =>
      advanceMarkdown(source, from, markdownOptions(this.state().view), ended);
    const { settled, tail, cursor } = advance();
    this.screen.print({ rows: withGutter(settled, begun), redraw: () => withGutter(advance().settled, begun) });
    const nowBegun = begun || settled.length > 0;
    this.progress = { id, source, cursor, begun: nowBegun, tail: withGutter(tail, nowBegun) };
  }
}

function withGutter(body: Line[], begun: boolean): Line[] {
  if (body.length === 0) return body;
  return begun ? messageRows(body, false) : [BLANK, ...messageRows(body, true)];
}
