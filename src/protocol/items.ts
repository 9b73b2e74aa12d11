import type { Action } from '../shell/action.js';

/**
 * What became of a call. `completed` and `failed` mean that it ran to its end, and are used only when a source says so.
 * `unfinished` is a call whose end nobody recorded; `background` is one that the model left running.
 */
export type CallStatus = 'running' | 'completed' | 'failed' | 'declined' | 'interrupted' | 'unfinished' | 'background';

export type { Action };

export interface UserItem {
  readonly kind: 'user';
  readonly id: string;
  readonly text: string;
  /** Paths or addresses of attached images. */
  readonly images?: readonly string[];
  /** Set when the message answers questions that the model asked in mid-turn. `text` then says the same in words. */
  readonly answers?: readonly Answer[];
}

/** A question that the model asked without stopping for the answer. */
export interface Question {
  readonly id: string;
  readonly title: string;
  /** Suggested answers. Any other is allowed too. */
  readonly options: readonly string[];
}

export interface Answer {
  readonly questionId: string;
  readonly question: string;
  readonly answer: string;
}

export interface MessageItem {
  readonly kind: 'message';
  readonly id: string;
  readonly text: string;
  /** A remark between tool calls, as opposed to an answer. */
  readonly commentary?: boolean;
  /** The questions that the text asks. */
  readonly questions?: readonly Question[];
}

export interface ReasoningItem {
  readonly kind: 'reasoning';
  readonly id: string;
  /** The summary's sections, a blank line between each. */
  readonly text: string;
  /** The reasoning itself, for a user who has asked to see it. */
  readonly raw?: string;
}

export interface CommandItem {
  readonly kind: 'command';
  readonly id: string;
  readonly status: CallStatus;
  /** The script, without its `bash -lc` wrapper. */
  readonly command: string;
  /** Empty unless the whole command only reads, lists and searches. */
  readonly actions: readonly Action[];
  readonly output: string;
  readonly exitCode?: number;
  readonly durationMs?: number;
  /** Typed by the user after `!`. */
  readonly byUser?: boolean;
  /** Set when the command has a terminal of its own, in which it can outlive the call. */
  readonly processId?: string;
  /** The model asked to run it outside the sandbox. */
  readonly unsandboxed?: boolean;
}

/** JavaScript from which the model calls tools. It is an item only if it failed, or if its calls cannot be told. */
export interface ScriptItem {
  readonly kind: 'script';
  readonly id: string;
  readonly status: CallStatus;
  /** A long script is cut short. */
  readonly source: string;
  /** The tools that it names. */
  readonly tools: readonly string[];
  /** What it printed, where no other item has that. */
  readonly output?: string;
  readonly error?: string;
}

/** The model chose to wait. A message from the user wakes it early. */
export interface SleepItem {
  readonly kind: 'sleep';
  readonly id: string;
  readonly status: CallStatus;
  readonly plannedMs?: number;
}

export interface FileChange {
  readonly kind: 'add' | 'delete' | 'update';
  readonly path: string;
  readonly movedTo?: string;
  /** Unified hunks for an update (a bare `@@` has no line numbers), else the file's content. Absent when unknown. */
  readonly diff?: string;
  /** Set when `diff` is only the start of a very large one: what the rest held. */
  readonly omitted?: { readonly lines: number; readonly added: number; readonly removed: number };
}

export interface PatchItem {
  readonly kind: 'patch';
  readonly id: string;
  readonly status: CallStatus;
  readonly changes: readonly FileChange[];
  /** Why it failed or was declined. */
  readonly error?: string;
}

export type McpContent =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'image' | 'audio' }
  | { readonly kind: 'resource' | 'link'; readonly uri: string };

export interface McpItem {
  readonly kind: 'mcp';
  readonly id: string;
  readonly status: CallStatus;
  readonly server: string;
  readonly tool: string;
  /** Compact JSON, or empty. */
  readonly arguments: string;
  /** Absent until there is a result. */
  readonly content?: readonly McpContent[];
  readonly error?: string;
  readonly durationMs?: number;
  /** The server's latest word on a call that is still running. */
  readonly progress?: string;
}

export interface WebSearchItem {
  readonly kind: 'webSearch';
  readonly id: string;
  readonly status: CallStatus;
  /** The query, the address, or `'pattern' in address`. Empty while unknown. */
  readonly detail: string;
}

/** The model's checklist, as it stood at one update. */
export interface TodoItem {
  readonly kind: 'todo';
  readonly id: string;
  readonly note?: string;
  readonly steps: readonly { readonly text: string; readonly state: 'done' | 'doing' | 'pending' }[];
}

/** A plan proposed in Plan mode, as Markdown. */
export interface PlanItem {
  readonly kind: 'plan';
  readonly id: string;
  readonly text: string;
}

export interface ImageItem {
  readonly kind: 'image';
  readonly id: string;
  readonly status: CallStatus;
  readonly action: 'view' | 'generate';
  readonly path?: string;
  readonly prompt?: string;
  readonly error?: string;
}

/** A call that starts, instructs, awaits or ends sub-agents or, with the tool `report`, what one of them sent back. */
export interface AgentItem {
  readonly kind: 'agent';
  readonly id: string;
  readonly status: CallStatus;
  /** Codex's name for it, in camel case: `spawnAgent`, `sendInput`, `wait`, `closeAgent` and so on. */
  readonly tool: string;
  readonly prompt?: string;
  readonly model?: string;
  readonly effort?: string;
  readonly error?: string;
  readonly agents: readonly {
    readonly threadId: string;
    readonly name?: string;
    readonly state?: string;
    readonly message?: string;
  }[];
}

export interface ReviewItem {
  readonly kind: 'review';
  readonly id: string;
  readonly phase: 'started' | 'finished';
  /** What is under review when it starts; the findings when it ends. */
  readonly text: string;
}

export interface CompactionItem {
  readonly kind: 'compaction';
  readonly id: string;
  readonly status: CallStatus;
}

export interface HookItem {
  readonly kind: 'hook';
  readonly id: string;
  /** As shown: `PostToolUse`. */
  readonly event: string;
  readonly outcome: 'running' | 'completed' | 'failed' | 'blocked' | 'stopped';
  readonly message?: string;
  /** `kind` is `warning`, `stop`, `feedback`, `context` or `error`. */
  readonly entries: readonly { readonly kind: string; readonly text: string }[];
}

/** The model's questions, with what the user answered. */
export interface QuestionsItem {
  readonly kind: 'questions';
  readonly id: string;
  readonly questions: readonly { readonly question: string; readonly answers: readonly string[] }[];
}

/** An item of a kind that we do not know. */
export interface UnknownItem {
  readonly kind: 'unknown';
  readonly id: string;
  readonly name: string;
}

/** One thing in a conversation, the same whichever source told of it. Ids are unique within a run. */
export type Item =
  | UserItem
  | MessageItem
  | ReasoningItem
  | CommandItem
  | ScriptItem
  | SleepItem
  | PatchItem
  | McpItem
  | WebSearchItem
  | TodoItem
  | PlanItem
  | ImageItem
  | AgentItem
  | ReviewItem
  | CompactionItem
  | HookItem
  | QuestionsItem
  | UnknownItem;

/** An item that starts, and then ends in some way. */
export type CallItem = Extract<Item, { status: CallStatus }>;
