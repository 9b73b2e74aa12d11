import type { DialogContext } from '../../src/dialogs/dialog.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import type { Cell } from '../../src/run/cells.js';
import { type Line, lineText, type Style } from '../../src/text/line.js';
import { openPager, type Pager, type PagerIntent, pagerRows, updatePager } from '../../src/transcript/pager.js';
import { texts, VIEW } from '../view/cells.js';

/** A person at the pager. */
export class Reader {
  pager: Pager;
  intent?: PagerIntent;
  context: DialogContext;
  readonly content: { history: Cell[]; active: Cell[] };

  constructor(history: Cell[], context: Partial<DialogContext> = {}, options?: Parameters<typeof openPager>[0]) {
    this.pager = openPager(options);
    this.context = { ...VIEW, height: 15, keymap: DEFAULT_KEYMAP, ...context };
    this.content = { history, active: [] };
  }

  press(...keys: string[]): this {
    for (const key of keys) {
      const input = { type: 'key', key, text: key.length === 1 ? key : undefined } as const;
      ({ pager: this.pager, intent: this.intent } = updatePager(this.pager, input, this.content, this.context));
    }
    return this;
  }

  search(text: string): this {
    this.press('/');
    this.pager = updatePager(this.pager, { type: 'paste', text }, this.content, this.context).pager;
    return this.press('enter');
  }

  resize(width: number, height = this.context.height): this {
    this.context = { ...this.context, width, height };
    return this;
  }

  get lines(): Line[] {
    return pagerRows(this.pager, this.content, this.context);
  }

  get rows(): string[] {
    return texts(this.lines);
  }

  /** The rows between the title and the rule. */
  get body(): string[] {
    return this.rows.slice(1, -4);
  }

  get status(): string | undefined {
    return this.rows.at(-1)?.trim();
  }

  /** The text in a style, row by row. */
  styled(test: (style: Style) => boolean | undefined): string[] {
    return this.lines.map((line) => lineText(line.filter(({ style }) => test(style)))).filter(Boolean);
  }

  /** The rows that hold a style. */
  rowsWith(test: (style: Style) => boolean | undefined): string[] {
    return texts(this.lines.filter((line) => line.some(({ style }) => test(style))));
  }

  get cursorRow(): string | undefined {
    return this.rowsWith(({ inverse }) => inverse)[0];
  }
}

export function say(text: string): Cell {
  return { kind: 'message', id: text, text };
}

export function prompt(text: string): Cell {
  return { kind: 'user', id: text, text };
}
