import { pieceEnd } from '../../shell/words.js';
import type { Event } from '../event.js';
import { parseJson } from '../fields.js';
import type { CommandItem, Item } from '../items.js';
import { scriptItem } from './commands.js';
import { fromJson, isRefusal, type ToolResult, withResult } from './output.js';
import { type Call, end, type Rollout, start } from './state.js';

/*
 * Current models call their tools from a script. Releases that record the calls inside do so only as each ends, and
 * the others not at all. So a script that is plainly one command stands for that command from its start, and any
 * other shows as itself unless the calls inside are recorded.
 */

export function startScript(rollout: Rollout, call: Call, source: string): Event[] {
  rollout.script = { call, recorded: false };
  const command = soleCommand(source);
  if (command !== undefined) return start(call, scriptItem(call.id, command));
  const hidesCommands = !rollout.hasItems && /tools\.(?:exec_command|shell_command|write_stdin)\b/.test(source);
  return hidesCommands ? start(call, sourceItem(call.id, source)) : [];
}

/** The script's own call, if `item` is the end of the command that it stands for. */
export function scriptCallFor(rollout: Rollout, item: Item): Call | undefined {
  if (rollout.script) rollout.script.recorded = true;
  if (item.kind !== 'command') return undefined;
  for (const call of rollout.calls.values()) {
    if (call.request?.tool === 'exec' && call.open?.kind === 'command' && call.open.command === item.command)
      return call;
  }
  return undefined;
}

export function endScript(rollout: Rollout, call: Call, result: ToolResult): Event[] {
  const source = typeof call.request?.args === 'string' ? call.request.args : '';
  const shown = call.open?.kind === 'command' ? call.open : undefined;
  if (shown && shown.command !== source.trim()) return endSoleCommand(rollout, call, shown, result);
  const isTold = rollout.hasItems || (rollout.script?.call === call && rollout.script.recorded);
  const isHidden = source === '' || (!shown && isTold && result.status !== 'failed');
  return end(call, isHidden ? undefined : withResult(sourceItem(call.id, source), result));
}

/** No item has told how the command ended, so only what the script printed can. */
function endSoleCommand(rollout: Rollout, call: Call, command: CommandItem, result: ToolResult): Event[] {
  if (result.status === 'failed') {
    // The script threw, perhaps before the command could start.
    const status = isRefusal(result.output.split('Script error:\n').at(-1) ?? '') ? 'declined' : 'unfinished';
    return end(call, withResult(command, { status, output: result.output }));
  }
  const inner = fromJson(result.output) ?? result;
  const isUnrecorded = rollout.hasItems && inner.status === 'completed' && inner.exitCode === undefined;
  if (inner.status !== 'running' && !isUnrecorded) return end(call, withResult(command, inner));
  return [{ type: 'backgrounded', id: call.id, processId: inner.processId, output: inner.output }];
}

function sourceItem(id: string, source: string): CommandItem {
  return { kind: 'command', id, status: 'running', command: source.trim(), actions: [], output: '' };
}

const FIRST_CALL =
  /^\s*(?:\/\/.*\n\s*)?(?:(?:const|let) \w+ = |text\(\(?)?await tools\.(?:exec_command|shell_command)\(\{\s*"?(?:cmd|command)"?: ?(?=")/;

/** The command, if the script begins by running one that it spells out, and calls no other tool. */
function soleCommand(source: string): string | undefined {
  const opening = FIRST_CALL.exec(source.slice(0, 500))?.[0].length;
  const closing = opening === undefined ? undefined : pieceEnd(source, opening);
  if (closing === undefined) return undefined;
  const rest = source.slice(closing);
  const command = parseJson(source.slice(opening, closing));
  return typeof command === 'string' && /^\s*[,}]/.test(rest) && !/\btools\.\w+\(/.test(rest) ? command : undefined;
}
