import { detectDecoder } from '../protocol/detect.js';
import type { Decoder } from '../protocol/event.js';
import type { Item } from '../protocol/items.js';
import { createRolloutDecoder } from '../protocol/rollout/decode.js';
import { recordIn } from './decode-lines.js';
import { isBulk, LF, lineHead, rolloutBlocks } from './rollout-blocks.js';

/** Where a run has one of the words. */
export interface Match {
  readonly kind: 'name' | 'prompt' | 'answer' | 'command' | 'path';
  /** The whole text, unmasked. */
  readonly text: string;
  readonly word: string;
}

/** A word or phrase in lower case, and patterns for bytes, one of which every record that holds it must have. */
export interface Term {
  readonly word: string;
  readonly patterns: readonly RegExp[];
  /** Only the path of a patch can match it. */
  readonly isPath: boolean;
}

export interface Scan {
  /** Set if the file has every term. */
  readonly match?: Match;
  /** Why the file, or part of it, could not be searched. */
  readonly problem?: string;
}

type Range = [from: number, to: number];

const HEADER = /^\{.*"type": ?"session_meta"/;
const UNSEARCHED = /"type":"(?:session_meta|turn_context)"|"payload":{"type":"(?:task_\w+|thread_settings_applied)"/;
const MODEL_COPY = /"ordinal":\d+,"type":"response_item","payload":{"type":"message",(?:"id":"[\w-]*",)?"role":"user"/;
const COMMAND_RECORD = /"type":"(?:CommandExecution|exec_command_end)"/;
const PATCH_RECORD = /FileChange|patch_apply|apply_patch/;
const AFTER_COMMAND = /"command":.*?"(?:cwd|stdout|aggregated_output)":/;
/** The decoder holds some messages until the turn moves on. */
const TURN_END = { type: 'event_msg', payload: { type: 'task_complete' } };

export function termOf(word: string, isPath = false): Term {
  // JSON escapes these, once or twice, and arguments are stored apart. The longest piece between them is as it is.
  const piece = longest(word.split(/[\s"'\\/\p{Cc}]/u));
  const ascii = longest(piece.split(/[^\0-\x7f]/));
  const chars = [...(ascii.length > 3 ? ascii : piece)];
  const forms = new Set([chars.map(utf8Pattern).join(''), chars.map(escapePattern).join('')]);
  // Apart, they run faster than one pattern with both.
  return { word: word.toLowerCase(), patterns: Array.from(forms, (form) => new RegExp(form || '.', 'gi')), isPath };
}

function longest(pieces: string[]): string {
  return pieces.sort((a, b) => b.length - a.length)[0] ?? '';
}

/** A character in either case, as UTF-8 that is read byte by byte. */
function utf8Pattern(char: string): string {
  return eitherCase(char, (form) => Array.from(Buffer.from(form), (byte) => `\\x${byte.toString(16)}`));
}

/** The same as `\u00e9`, which Codex does not write but a tool that rewrote the file may. */
function escapePattern(char: string): string {
  const hex = (form: string): string => Buffer.from(form, 'utf16le').swap16().toString('hex');
  return eitherCase(char, (form) =>
    Array.from(hex(form).replace(/.{4}/g, '\\u$&'), (each) => (each === '\\' ? '\\\\' : each)),
  );
}

/** Where it can, this gives a class for each byte: V8 skips through a text much faster than with alternatives. */
function eitherCase(char: string, spell: (form: string) => string[]): string {
  if (char < '\x80') return char.replace(/\W/, '\\$&');
  const own = spell(char);
  const forms = [own, spell(char.toLowerCase()), spell(char.toUpperCase())];
  if (forms.some(({ length }) => length !== own.length)) return `(?:${forms.map((form) => form.join('')).join('|')})`;
  return own.map((_, at) => `[${forms.map((form) => form[at]).join('')}]`).join('');
}

/**
 * Looks for every term in a rollout's prompts, answers, commands and changed paths. The bytes are searched first, and
 * only a record that could match is decoded. `pause` is awaited between blocks.
 */
export async function matchRollout(path: string, terms: readonly Term[], pause: () => unknown): Promise<Scan> {
  if (terms.length === 1) return scan(path, terms, pause, true);
  // With several terms, a common one would be decoded in every file that then lacks a rare one.
  const rough = await scan(path, terms, pause, false);
  return rough.hasAll ? scan(path, terms, pause, true) : rough;
}

async function scan(
  path: string,
  terms: readonly Term[],
  pause: () => unknown,
  decodes: boolean,
): Promise<Scan & { hasAll?: true }> {
  let missing = terms;
  let match: Match | undefined;
  let problem: string | undefined;
  let header: Buffer | undefined;
  let decode: Decoder | undefined;

  function searchLine(line: string): void {
    const record = recordIn(line);
    // A last line without its end is still being written.
    if (!record && line.endsWith('\n')) problem = 'has a damaged record, which was not searched';
    decode ??= decoderAfter(header);
    const events = [...decode(record), ...decode(TURN_END)];
    for (const { kind, text } of events.flatMap((event) => ('item' in event ? textsOf(event.item) : []))) {
      const lower = text.toLowerCase();
      const found = missing.filter(({ word, isPath }) => lower.includes(word) && (!isPath || kind === 'path'));
      if (found[0]) match ??= { kind, text, word: found[0].word };
      missing = missing.filter((term) => !found.includes(term));
    }
  }

  const tooLong = (): void => {
    problem = 'has a record that is too long to search';
  };
  for await (const block of rolloutBlocks(path, tooLong)) {
    const start = header ? 0 : block.indexOf(LF) + 1;
    header ??= Buffer.from(block.subarray(0, start || block.length));
    const text = block.toString('latin1');
    for (const term of missing) {
      for (const [from, to] of candidateLines(text, term, start)) {
        if (!missing.includes(term)) break;
        if (decodes) searchLine(block.toString('utf8', from, to));
        else missing = missing.filter((each) => each !== term);
      }
    }
    if (missing.length === 0) return { match, problem, hasAll: true };
    await pause();
  }
  const isRollout = header && (HEADER.test(lineHead(header, 0, header.length)) || detectDecoder(recordIn(`${header}`)));
  return { problem: isRollout ? problem : 'is not a rollout, or is damaged' };
}

/** The header tells a sub-agent's own records from those that it inherited. */
function decoderAfter(header: Buffer | undefined): Decoder {
  const decode = createRolloutDecoder();
  decode(recordIn(`${header}`));
  return decode;
}

function* candidateLines(text: string, term: Term, start: number): Generator<Range> {
  for (const pattern of term.patterns) yield* linesWith(pattern, text, start, term.isPath);
}

function* linesWith(bytes: RegExp, text: string, start: number, isPath: boolean): Generator<Range> {
  for (let to = start; to < text.length; ) {
    bytes.lastIndex = to;
    if (!bytes.test(text)) return;
    const at = bytes.lastIndex - 1;
    const from = text.lastIndexOf('\n', at) + 1;
    to = text.indexOf('\n', at) + 1 || text.length;
    const head = text.slice(from, Math.min(to, from + 320));
    if (isBulk(head) || UNSEARCHED.test(head) || MODEL_COPY.test(head)) continue;
    if (isPath && !PATCH_RECORD.test(text.slice(from, to))) continue;
    if (!(COMMAND_RECORD.test(head) && AFTER_COMMAND.test(text.slice(from, at)))) yield [from, to];
  }
}

function textsOf(item: Item): Omit<Match, 'word'>[] {
  switch (item.kind) {
    case 'user':
      return [{ kind: 'prompt', text: item.text }];
    case 'message':
    case 'plan':
      return [{ kind: 'answer', text: item.text }];
    case 'command':
      return [{ kind: 'command', text: item.command }];
    case 'patch':
      return item.changes.flatMap(({ path, movedTo }) =>
        [path, movedTo ?? []].flat().map((text) => ({ kind: 'path', text })),
      );
    default:
      return [];
  }
}
