import { isObject, parseJson } from '../fields.js';
import { textParts } from '../parts.js';
import { commandResult, readOutput, type ToolResult } from '../rollout/output.js';
import type { ScriptReading } from './read.js';

/** What the model was told of a script, or of a `wait` for one. */
export interface ScriptOutput extends Omit<ToolResult, 'output'> {
  /** One text for each time that it printed. */
  readonly printed: readonly string[];
  /** What it threw. */
  readonly error?: string;
}

/** What a script printed of one call: its result, or the error that the script caught. */
export type Printed = ToolResult | { readonly rejection: string };

const ERROR_HEADING = 'Script error:\n';
const TOOL_ERROR = /^(?:Error: )?((?:apply_patch verification failed|patch rejected|(?:exec|shell)_command failed).*)/s;
const DEEPEST = 4;

export function readScriptOutput(output: unknown): ScriptOutput {
  const [header = '', ...rest] = textParts(output);
  const { output: first, ...result } = readOutput(header);
  const printed = first === '' ? rest : [first, ...rest];
  if (result.status !== 'failed' && result.status !== 'declined') return { ...result, printed };
  const last = printed.pop() ?? '';
  const heading = last.lastIndexOf(ERROR_HEADING);
  if (heading > 0) printed.push(last.slice(0, heading));
  return { ...result, printed, error: heading < 0 ? last : last.slice(heading + ERROR_HEADING.length) };
}

/**
 * Shares out what a script printed among its calls, by index, where that leaves no doubt.
 * `rest` is what tells of calls but belongs to no one of them.
 */
export function sharePrinted(
  { calls, prints }: ScriptReading,
  printed: readonly string[],
  isWhole: boolean,
): { byCall: Map<number, Printed>; rest: string } {
  const lineUp = prints !== undefined && (isWhole ? prints.length === printed.length : prints.length >= printed.length);
  const groups = lineUp
    ? printed.map((text, index) => ({ texts: [text], from: prints[index] ?? [] }))
    : [{ texts: printed, from: calls.map((_, index) => index) }];
  const byCall = new Map<number, Printed>();
  const rest: string[] = [];
  for (const { texts, from } of groups) {
    const found = texts.flatMap((text) => resultsIn(parseJson(text) ?? text, DEEPEST));
    const isPlain = lineUp || calls.every(({ isCertain }) => isCertain);
    const results = found.length === 0 && from.length === 1 ? [plainResult(joinLines(texts))] : found;
    if (isPlain && results.length === from.length)
      for (const [position, index] of from.entries()) byCall.set(index, merged(byCall.get(index), results[position]));
    else rest.push(...texts);
  }
  return { byCall, rest: joinLines(rest) };
}

/** The errors of tools among what a script printed. */
export function rejectionsIn(printed: readonly string[]): string[] {
  const found = printed.filter((text) => /failed|rejected/.test(text));
  return found
    .flatMap((text) => resultsIn(parseJson(text) ?? text, DEEPEST))
    .flatMap((each) => ('rejection' in each ? [each.rejection] : []));
}

export function joinLines(texts: readonly string[]): string {
  return texts.map((text, index) => (index === texts.length - 1 || text.endsWith('\n') ? text : `${text}\n`)).join('');
}

function resultsIn(value: unknown, depth: number): Printed[] {
  if (typeof value === 'string') {
    const rejection = TOOL_ERROR.exec(value)?.[1];
    return rejection === undefined ? [] : [{ rejection }];
  }
  if (typeof value !== 'object' || value === null || depth === 0) return [];
  if (isObject(value) && value.status === 'rejected')
    return [{ rejection: typeof value.reason === 'string' ? value.reason : '' }];
  if (isObject(value) && value.status === 'fulfilled')
    return [commandResult(value.value) ?? plainResult(typeof value.value === 'string' ? value.value : '')];
  const result = commandResult(value);
  return result ? [result] : Object.values(value).flatMap((part) => resultsIn(part, depth - 1));
}

/** `shell_command` gives its result as text under a header. Any other text is only output. */
function plainResult(text: string): ToolResult {
  return text.startsWith('Exit code: ') ? readOutput(text) : { status: 'completed', output: text };
}

/** A script may print one result in several pieces. */
function merged(earlier: Printed | undefined, later: Printed = plainResult('')): Printed {
  if (!earlier || 'rejection' in later) return later;
  if ('rejection' in earlier) return earlier;
  const fuller = (later.exitCode ?? later.processId) === undefined ? earlier : later;
  return { ...fuller, output: joinLines([earlier.output, later.output].filter(Boolean)) };
}
