import { anything, maybeNumber, maybeText, parseJson, reader } from '../fields.js';
import type { CallStatus, CommandItem } from '../items.js';

/** What a tool told the model, taken apart. It is `running` if the model has only been told how to look again. */
export interface ToolResult {
  readonly status: CallStatus;
  readonly output: string;
  readonly exitCode?: number;
  readonly durationMs?: number;
  readonly processId?: string;
}

const readJson = reader({
  output: maybeText,
  metadata: anything,
  exit_code: maybeNumber,
  session_id: maybeNumber,
  duration_seconds: maybeNumber,
  wall_time_seconds: maybeNumber,
});

const HEADER_START = /^(?:Exit code:|Wall time|Chunk ID:|Script \w+|Process (?:exited|running) with) ?/;
const LONGEST_HEADER = 1000;
const LONGEST_REASON = 10_000;
const ABORTED = /^(?:Wall time: .*\n)?aborted(?: by user.*)?$/;
const REFUSED =
  /\brejected\b|\breject command\b|blocked by|^failed to parse function arguments|^unsupported (?:custom tool )?call/i;
const FAILED = /^(?:\w+ ){0,2}(?:failed|error|unable to)\b/i;

/** Understands each form that a release has used: JSON, lines of header before `Output:`, and a bare complaint. */
export function readOutput(text: string): ToolResult {
  return fromJson(text) ?? fromHeader(text) ?? fromWords(text);
}

export function withResult(command: CommandItem, { status, output, exitCode, durationMs }: ToolResult): CommandItem {
  return Object.assign({}, command, { status, output, exitCode, durationMs });
}

function fromJson(text: string): ToolResult | undefined {
  return text.startsWith('{') ? commandResult(parseJson(text)) : undefined;
}

/** A command's result as an object, if `value` is one. */
export function commandResult(value: unknown): ToolResult | undefined {
  const { output, metadata, ...inline } = readJson(value);
  const facts = metadata ? readJson(metadata) : inline;
  if (output === undefined || (facts.exit_code ?? facts.session_id) === undefined) return undefined;
  return resultOf(
    output,
    facts.exit_code,
    facts.duration_seconds ?? facts.wall_time_seconds,
    facts.session_id?.toString(),
  );
}

function fromHeader(text: string): ToolResult | undefined {
  const marker = HEADER_START.test(text) ? /\nOutput:\n?/.exec(text.slice(0, LONGEST_HEADER)) : null;
  if (!marker) return undefined;
  const header = text.slice(0, marker.index);
  const exitCode = numberIn(header, /^(?:Exit code:|Process exited with code) (-?\d+)/m);
  const seconds = numberIn(header, /^(?:Wall time|Duration):? (\d+(?:\.\d+)?) ?s/m);
  const processId = /^(?:Process running with session|Script running with cell) ID (\S+)/m.exec(header)?.[1];
  const result = resultOf(text.slice(marker.index + marker[0].length), exitCode, seconds, processId);
  if (!header.startsWith('Script')) return result;
  const status = header.startsWith('Script terminated') ? 'interrupted' : result.status;
  return { ...result, status: header.startsWith('Script failed') ? 'failed' : status };
}

function fromWords(text: string): ToolResult {
  if (ABORTED.test(text)) return { status: 'interrupted', output: '' };
  if (isRefusal(text)) return { status: 'declined', output: failureReason(text) };
  return { status: FAILED.test(firstLine(text)) ? 'failed' : 'completed', output: text };
}

export function isRefusal(complaint: string): boolean {
  // A failure to start names its cause after the command, which may have any number of lines.
  const cause = /^\w+ failed for `/.test(complaint) ? complaint.search(/`: [A-Z]\w+ ?[{(]/) : -1;
  const line = firstLine(complaint.slice(cause + 1));
  // These quote a file or the command's own output, which may say anything.
  return REFUSED.test(line) && !/verification failed|SandboxDenied|^failed in sandbox/.test(line);
}

/** Why a call was refused or failed, without the wrapping and the instructions that Codex adds for the model. */
export function failureReason(complaint: string): string {
  const quoted = /CreateProcess \{ message: (".*") \}\s*$/s.exec(complaint.slice(-LONGEST_REASON))?.[1];
  const message = quoted && parseJson(quoted);
  const rejection =
    typeof message === 'string' ? parseJson(/^Rejected\((".*")\)$/s.exec(message)?.[1] ?? '') : undefined;
  const reason = typeof rejection === 'string' ? rejection : complaint;
  const rationale = /^This action was rejected due to unacceptable risk\.\nReason: (.*)/.exec(reason)?.[1];
  if (rationale !== undefined) return reviewDenial(rationale);
  if (reason.endsWith('rejected by user')) return '';
  return (fromHeader(reason)?.output ?? reason).replace(/^apply_patch verification failed: /, '').trim();
}

export function reviewDenial(rationale: string | undefined): string {
  return `Denied by automatic review${rationale ? `: ${rationale}` : '.'}`;
}

function firstLine(text: string): string {
  return text.slice(0, LONGEST_HEADER).split('\n', 1).join('');
}

function resultOf(output: string, exitCode?: number, seconds?: number, processId?: string): ToolResult {
  if (exitCode === undefined && processId !== undefined) return { status: 'running', output, processId };
  // Times are rounded, so zero is no measurement.
  const durationMs = seconds ? Math.round(seconds * 1000) : undefined;
  return { status: exitCode ? 'failed' : 'completed', output, exitCode, durationMs };
}

function numberIn(header: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(header)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
