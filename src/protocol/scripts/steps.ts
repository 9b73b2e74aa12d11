import type { Event } from '../event.js';
import { anything, list, maybeText, reader, text } from '../fields.js';
import { goalToolNotice } from '../goals.js';
import type { CallItem } from '../items.js';
import { searchDetail, todoItem } from '../parts.js';
import { failureReason, isRefusal } from '../rollout/output.js';
import { pollOf, requestedItem } from '../rollout/tools.js';
import type { ToolCall } from './read.js';

/** One tool call of a script, as the script goes along. */
export interface Step {
  readonly call: ToolCall;
  /** The kind of item that Codex makes of such a call. */
  readonly kind?: CallItem['kind'];
  /** That item as it starts, if the script's text tells enough. */
  readonly item?: CallItem;
  /** For a call that has no item: what to show once it has been made. */
  readonly note?: Event;
  state: 'waiting' | 'started' | 'done';
}

const KINDS = new Map<string, CallItem['kind']>([
  ['exec_command', 'command'],
  ['shell_command', 'command'],
  ['apply_patch', 'patch'],
  ['view_image', 'image'],
  ['web__run', 'webSearch'],
]);

const readWeb = reader({ search_query: list, image_query: list, open: list, find: list });
const readRequest = reader({ q: text, ref_id: text, pattern: maybeText, plan: anything });

export function stepOf(call: ToolCall, id: string): Step {
  const { tool, args, isCertain } = call;
  const item = tool === 'web__run' ? searchItem(id, args) : requestedItem(id, tool, args);
  const isTold = item !== undefined && (item.kind !== 'patch' || item.changes.length > 0);
  const note = isCertain ? noteOf(call, id) : undefined;
  return { call, kind: isTold ? item.kind : KINDS.get(tool), item: isTold ? item : undefined, note, state: 'waiting' };
}

/** Whether a recorded item is this very call. Codex may put words of its own before a command, and mask keys in it. */
export function isItemOf({ item: own }: Pick<Step, 'item'>, item: CallItem): boolean {
  if (own?.kind === 'command' && item.kind === 'command') {
    const [asked, ran] = [own.command.trim(), item.command.trim()];
    const masked = ran.indexOf('[REDACTED');
    return ran === asked || ran.endsWith(`\n${asked}`) || (masked > 0 && asked.startsWith(ran.slice(0, masked)));
  }
  if (own?.kind === 'patch' && item.kind === 'patch') {
    const name = own.changes[0]?.path.split(/[\\/]/).at(-1) ?? '';
    return item.changes.some(({ path }) => path.endsWith(name));
  }
  if (own?.kind === 'webSearch' && item.kind === 'webSearch') return own.detail === item.detail;
  return own?.kind === 'mcp' && item.kind === 'mcp' && own.arguments === item.arguments;
}

/** The kinds of call that could have thrown this. An error of JavaScript's own is no call's. */
export function kindsBehind(error: string): CallItem['kind'][] {
  if (/^\w*Error\b/.test(error)) return [];
  if (/^(?:exec|shell)_command failed|^exec command rejected/.test(error)) return ['command'];
  return /^(?:apply_)?patch /.test(error) ? ['patch'] : ['patch', 'image', 'mcp', 'webSearch', 'agent'];
}

/** The item of a call that threw. */
export function rejected(item: CallItem, error: string): CallItem {
  const status = isRefusal(error) ? 'declined' : 'failed';
  const reason = failureReason(error);
  if (item.kind === 'command') return { ...item, status, output: reason };
  return item.kind === 'patch' || item.kind === 'image' || item.kind === 'mcp' || item.kind === 'agent'
    ? { ...item, status, error: reason || undefined }
    : { ...item, status };
}

function noteOf({ tool, args }: ToolCall, id: string): Event | undefined {
  const poll = tool === 'write_stdin' ? pollOf(args) : undefined;
  if (poll) return { type: 'terminalInput', ...poll };
  if (tool !== 'update_plan') return goalToolNotice(tool, args);
  const item = todoItem(id, args);
  const isWhole = Array.isArray(readRequest(args).plan) && item.steps.every((step) => step.text !== '');
  return isWhole ? { type: 'itemCompleted', item } : undefined;
}

function searchItem(id: string, args: unknown): CallItem {
  const web = readWeb(args);
  const queries = [...web.search_query, ...web.image_query].map((each) => readRequest(each).q);
  const { ref_id: url, pattern } = readRequest(queries.length > 0 ? undefined : (web.open[0] ?? web.find[0]));
  return { kind: 'webSearch', id, status: 'running', detail: searchDetail('', { queries, url, pattern }) };
}
