export interface List {
  /** The bullet, or what follows the number. An item with another starts a new list. */
  readonly delimiter: string;
  /** The line at which a blank line between its blocks made it loose. */
  looseAt?: number;
}

export interface Item {
  readonly kind: 'item';
  readonly list: List;
  readonly number?: number;
  /** How far a line must be indented to belong to it. */
  readonly indent: number;
}

export type Container = Item | { readonly kind: 'quote' };

export type Leaf =
  | { readonly kind: 'text' | 'rule' | 'plain' }
  | { readonly kind: 'heading'; readonly level: number }
  | { readonly kind: 'table'; readonly delimiterRow: string }
  | { readonly kind: 'html'; readonly end?: RegExp }
  /** Without an `end` it is one line long. */
  | { readonly kind: 'math'; readonly end?: RegExp; readonly spansBlanks?: boolean }
  | { readonly kind: 'indented' }
  | { readonly kind: 'fence'; readonly marker: string; readonly indent: number; readonly language?: string };

/** A leaf of the document, or one part of a long leaf. */
export interface Block {
  readonly leaf: Leaf;
  readonly lines: string[];
  /** The quotes and list items around it, outermost first. */
  readonly containers: readonly Container[];
  /** How many of those it shares with the block before. The others start here. */
  readonly shared: number;
  /** How many lines of its leaf are in earlier parts. */
  readonly linesBefore: number;
  /** The line at which it ended. */
  endedAt: number;
}

export interface Definition {
  readonly href: string;
  readonly line: number;
}

/** All that is known after some whole lines. It depends on those lines alone, not on how they arrived. */
export interface Scan {
  line: number;
  containers: readonly Container[];
  /** How many of the containers hold a block already. */
  filled: number;
  /** Blank lines since the last that was not. */
  blanks: number;
  open?: Block;
  /** The lines inside an open `markdown` fence as they were written, while it may yet prove to hold a table. */
  fenced?: string[];
  /** Blocks that have ended and are not yet drawn. */
  readonly ended: Block[];
  readonly definitions: Map<string, Definition>;
  /** Where the first block that may refer to a definition ended. */
  firstReference?: number;
}

/** How many lines a block waits for a link's definition, or to learn that its list is loose. */
export const LOOKAHEAD = 40;
