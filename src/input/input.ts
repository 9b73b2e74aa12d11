/** What a person did at the keyboard. */
export type Input =
  /**
   * `key` is spelled as in Codex's keymap, with modifiers in the order ctrl, alt, shift: `ctrl-t`, `shift-a`, `?`,
   * `space`, `page-up`. `text` is what the key types, if anything.
   */
  | { readonly type: 'key'; readonly key: string; readonly text?: string }
  /** Bracketed, or recognised by its speed. Lines end in LF. */
  | { readonly type: 'paste'; readonly text: string };
