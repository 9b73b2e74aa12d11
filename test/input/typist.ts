import { type Composer, type ComposerContext, EMPTY_COMPOSER, type Intent } from '../../src/input/composer/state.js';
import { updateComposer } from '../../src/input/composer/update.js';
import type { Input } from '../../src/input/input.js';
import { DEFAULT_KEYMAP } from '../../src/input/keymap.js';
import { keyOfCharacter } from '../../src/terminal/keys/names.js';
import type { Line } from '../../src/text/line.js';

export const CONTEXT: ComposerContext = {
  keymap: DEFAULT_KEYMAP,
  width: 80,
  commands: [
    { name: 'model', description: 'choose what model and reasoning effort to use' },
    { name: 'mention', description: 'mention a file' },
    { name: 'plan-b', description: 'fall back' },
    { name: 'plan', description: 'switch to Plan mode' },
  ],
  skills: [
    { name: 'deploy', description: 'Ship it', path: '/skills/deploy' },
    { name: 'pdf-tools', description: 'Read PDF files', path: '/skills/pdf' },
  ],
  history: [],
  imagePath: (pasted) => (pasted.endsWith('.png') ? `/images/${pasted}` : undefined),
};

/** Text is typed, and `<ctrl-a>` names a key. */
export function keysOf(script: string): Input[] {
  return Array.from(script.matchAll(/<([a-z][^<>]+)>|./gsu), ([character, key]) =>
    key ? { type: 'key', key } : keyOfCharacter(character),
  );
}

/** A composer with the application's part played: what is sent or cleared joins history. */
export class Typist {
  readonly intents: Intent[] = [];
  context: ComposerContext;

  constructor(
    context: Partial<ComposerContext> = {},
    public composer: Composer = EMPTY_COMPOSER,
  ) {
    this.context = { ...CONTEXT, ...context };
  }

  /** The editor's text, with `|` at the caret. */
  get shown(): string {
    const { text, cursor } = this.composer.editor;
    return `${text.slice(0, cursor)}|${text.slice(cursor)}`;
  }

  get messages(): Extract<Intent, { message: unknown }>['message'][] {
    return this.intents.flatMap((intent) => ('message' in intent ? [intent.message] : []));
  }

  type(script: string): this {
    for (const key of keysOf(script)) this.send(key);
    return this;
  }

  paste(text: string): this {
    return this.send({ type: 'paste', text });
  }

  apply(change: (composer: Composer) => Composer): this {
    this.composer = change(this.composer);
    return this;
  }

  /** Sets the text, and the caret at its `|`. */
  start(marked: string): this {
    return this.apply((composer) => ({
      ...composer,
      editor: { ...composer.editor, text: marked.replace('|', ''), cursor: marked.indexOf('|') },
    }));
  }

  send(input: Input): this {
    const { composer, intent } = updateComposer(this.composer, input, this.context);
    this.composer = composer;
    if (intent) this.intents.push(intent);
    if (intent && intent.type !== 'unhandled') {
      this.context = {
        ...this.context,
        history: [...this.context.history, intent.type === 'remember' ? intent.text : intent.message.text],
      };
    }
    return this;
  }
}

export function withCaret(line: Line): string {
  return line.map(({ text, mark }) => (mark === 'caret' ? '|' : text)).join('');
}
