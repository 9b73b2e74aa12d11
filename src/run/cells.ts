import type { NoticeLevel, SessionInfo } from '../protocol/event.js';
import type { CommandItem, FileChange, Item } from '../protocol/items.js';
import type { Line } from '../text/line.js';

/** Epoch milliseconds, where the source has them. */
export interface Timed {
  readonly startedAt?: number;
  readonly endedAt?: number;
}

/** A command's output: all of it in `head` until that is full, then its end in `tail`. */
export interface Output {
  readonly head: string;
  readonly tail: string;
  /** What fell between the two: its length, and the newlines in it. */
  readonly omittedChars: number;
  readonly omittedLines: number;
}

export interface CommandCell extends Omit<CommandItem, 'output'>, Timed {
  readonly output: Output;
  /** The id of an earlier cell, which was committed before this same command ended. Count the two as one. */
  readonly resultOf?: string;
}

/** Neighbouring commands that only read, list and search. */
export interface ExploreCell extends Timed {
  readonly kind: 'explore';
  readonly id: string;
  readonly calls: readonly CommandCell[];
}

export interface HeaderCell extends Timed {
  readonly kind: 'header';
  readonly id: string;
  readonly session: SessionInfo;
  /** Neither a sandbox nor approvals. */
  readonly unrestricted?: boolean;
  /** The run is only watched, so there is no `/model` to offer. */
  readonly readOnly?: boolean;
}

export interface NoticeCell extends Timed {
  readonly kind: 'notice';
  readonly id: string;
  readonly level: NoticeLevel;
  readonly text: string;
  readonly hint?: string;
}

export interface SeparatorCell extends Timed {
  readonly kind: 'separator';
  readonly id: string;
  /** Only on the rule that ends a turn. */
  readonly workedMs?: number;
  /** On that rule too: how many files the turn's patches changed, and how many of its calls failed. */
  readonly files?: number;
  readonly failures?: number;
}

/** The model wrote to a background terminal or, with no input, waited on it. */
export interface TerminalCell extends Timed {
  readonly kind: 'terminal';
  readonly id: string;
  readonly command: string;
  readonly input: string;
}

/** What the front end itself has to say, such as `/status` or an approval's outcome. Lines wrap to the width. */
export interface ReportCell extends Timed {
  readonly kind: 'report';
  readonly id: string;
  readonly lines: readonly Line[];
}

/** Changes that are shown, as by `/diff`, and not made. */
export interface DiffCell extends Timed {
  readonly kind: 'diff';
  readonly id: string;
  readonly title: string;
  readonly changes: readonly FileChange[];
}

/** One block of the conversation. Cells are immutable and hold source data; a view draws them for a width. */
export type Cell =
  | (Exclude<Item, CommandItem> & Timed)
  | CommandCell
  | ExploreCell
  | HeaderCell
  | NoticeCell
  | SeparatorCell
  | TerminalCell
  | ReportCell
  | DiffCell;

export type CellOf<Kind extends Cell['kind']> = Extract<Cell, { kind: Kind }>;
