import { advanceMarkdown, MARKDOWN_START, type MarkdownCursor } from '../markdown/stream.js';
import type { Cell } from '../run/cells.js';
import { streamingMessage } from '../run/commit.js';
import type { Printout, Screen } from '../terminal/screen.js';
import { BLANK, type Line } from '../text/line.js';
import type { Thread } from '../thread/thread.js';
import { spacedCellLines } from '../view/cell.js';
import type { ViewContext } from '../view/context.js';
import { markdownOptions, messageRows } from '../view/message.js';
import type { Display, MessageTail } from './frame.js';

/** How much of a streaming message is in scrollback already. */
interface Progress {
  readonly id: string;
  readonly source: string;
  readonly cursor: MarkdownCursor;
  readonly hasBegun: boolean;
  readonly tail: readonly Line[];
}

// Earlier cells are in the transcript. Printing a week of them would only bury the shell's scrollback.
const CELLS_REPRINTED = 300;

/** Prints each row of a thread's history once: a cell when it is committed, and a message's rows as they settle. */
export class HistoryPrinter {
  private printing: Pick<Thread, 'id' | 'historyVersion' | 'openedAt'> | undefined;
  private next = 0;
  /** The cells before this one were cleared from the screen, and stay off it. */
  private clearedUpTo = 0;
  private progress: Progress | undefined;
  private drawnFor: ViewContext | undefined;
  private ready: Printout[] = [];

  constructor(
    private readonly screen: Pick<Screen, 'print' | 'clear'>,
    private readonly display: () => Display,
  ) {}

  /** Lays out what has settled, for `flush`. Of a thread that was opened with a past, it takes only the end. */
  catchUp(thread: Thread): MessageTail | undefined {
    const { id, historyVersion, openedAt, history, run } = thread;
    const { printing } = this;
    if (printing?.id !== id || printing.historyVersion !== historyVersion || printing.openedAt !== openedAt) {
      this.printing = { id, historyVersion, openedAt };
      this.clearedUpTo = 0;
      this.restartAt(openedAt > 0 ? history.length - CELLS_REPRINTED : 0);
    }
    for (const cell of history.slice(this.next)) this.addCell(cell);
    this.next = history.length;

    const { raw, view } = this.display();
    const message = raw ? undefined : streamingMessage(run);
    if (!message) return undefined;
    const isCurrent =
      this.progress?.id === message.id && this.progress.source === message.text && this.drawnFor === view;
    if (!isCurrent) this.addMessage(message.id, message.text, false);
    this.drawnFor = view;
    return { id: message.id, rows: this.progress?.tail ?? [] };
  }

  readonly flush = (): void => {
    for (const printout of this.ready.splice(0)) this.screen.print(printout);
  };

  /** Prints the end of history again, as after a change to how cells look. */
  reprint({ history }: Thread): void {
    this.restartAt(history.length - CELLS_REPRINTED);
  }

  /** Erases the screen and scrollback, and starts them again with `header`. The thread keeps its history. */
  clear(thread: Thread, header: Cell): void {
    this.catchUp(thread);
    this.ready = [];
    this.clearedUpTo = this.next;
    this.screen.clear();
    this.addCell(header);
  }

  private restartAt(index: number): void {
    this.next = Math.max(index, this.clearedUpTo);
    this.progress = undefined;
  }

  private addCell(cell: Cell): void {
    const { progress } = this;
    // A final text that contradicts the printed rows has to be printed whole.
    const continues = cell.kind === 'message' && progress?.id === cell.id && progress.hasBegun;
    if (continues && cell.text.startsWith(progress.source.slice(0, progress.cursor.offset))) {
      this.addMessage(cell.id, cell.text, true);
    } else {
      const redraw = (): Line[] => spacedCellLines(cell, this.display().view, this.display().raw);
      this.ready.push({ rows: redraw(), redraw });
    }
    this.progress = undefined;
  }

  private addMessage(id: string, source: string, hasEnded: boolean): void {
    const { cursor: from, hasBegun } =
      this.progress?.id === id ? this.progress : { cursor: MARKDOWN_START, hasBegun: false };
    const advance = (): ReturnType<typeof advanceMarkdown> =>
      advanceMarkdown(source, from, markdownOptions(this.display().view), hasEnded);
    const { settled, tail, cursor } = advance();
    this.ready.push({ rows: withGutter(settled, hasBegun), redraw: () => withGutter(advance().settled, hasBegun) });
    const hasNowBegun = hasBegun || settled.length > 0;
    this.progress = { id, source, cursor, hasBegun: hasNowBegun, tail: withGutter(tail, hasNowBegun) };
  }
}

function withGutter(body: Line[], hasBegun: boolean): Line[] {
  if (body.length === 0) return body;
  return hasBegun ? messageRows(body, false) : [BLANK, ...messageRows(body, true)];
}
