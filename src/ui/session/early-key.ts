import type { Editor } from '../../input/editor/editor.js';
import type { Input } from '../../input/input.js';

const KEY = /(?<![\w-])sk-[\w-]*/;
const BEGUN = /(?<![\w-])sk?$/;
const BACKSPACE: Input = { type: 'key', key: 'backspace' };

/**
 * Keeps an API key out of the composer, and so off the screen and out of history, while a login may be wanted.
 * From the `sk-` that starts a key, it holds all input back until the login takes it or turns out not to be needed.
 */
export class EarlyKey {
  private isWatching = true;
  private held: Input[] = [];
  /** The first letters of the key, which reached the draft before they could be known for one. */
  private inDraft = '';
  private catching = new AbortController();

  constructor(private readonly host: { toDraft(input: Input): void; caught(): void }) {}

  /** Aborts when a key is being held. */
  get caught(): AbortSignal {
    return this.catching.signal;
  }

  /** True if the input is held back. */
  holds(input: Input, { text, cursor }: Editor): boolean {
    if (!this.isWatching || (input.type === 'key' && input.key === 'ctrl-c')) return false;
    if (this.held.length === 0) {
      const begun = BEGUN.exec(text.slice(Math.max(0, cursor - 3), cursor))?.[0] ?? '';
      const found = KEY.exec(begun + (input.text ?? ''));
      if (!found) return false;
      this.inDraft = begun.slice(found.index);
    }
    this.held.push(input);
    this.catching.abort();
    this.host.caught();
    return true;
  }

  /** The key, if one is held. Any other text that came with it goes to the draft. */
  take(): string | undefined {
    const held = this.drain();
    if (held.length === 0) return undefined;
    const text = this.inDraft + held.map((input) => input.text ?? '\n').join('');
    for (const _ of this.inDraft) this.host.toDraft(BACKSPACE);
    const rest = text.replace(new RegExp(KEY, 'g'), '').trim();
    if (rest !== '') this.host.toDraft({ type: 'paste', text: rest });
    return KEY.exec(text)?.[0];
  }

  watch(): void {
    this.isWatching = true;
  }

  /** No login is wanted, so what was held is ordinary input after all. */
  release(): void {
    this.isWatching = false;
    for (const input of this.drain()) this.host.toDraft(input);
  }

  private drain(): Input[] {
    if (this.held.length > 0) this.catching = new AbortController();
    return this.held.splice(0);
  }
}
