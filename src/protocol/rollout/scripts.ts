import type { Event } from '../event.js';
import type { CallItem } from '../items.js';
import { readScript } from '../scripts/read.js';
import { readScriptOutput } from '../scripts/results.js';
import { type PollHandler, Script } from '../scripts/script.js';
import { isItemOf } from '../scripts/steps.js';
import { type Call, completed, end, nextId, type Rollout, remember } from './state.js';

/*
 * Current models call their tools from a script. A rollout records the calls inside only as each ends, if at all, so
 * their starts are read from the script's text.
 */

export function startScript(rollout: Rollout, callId: string, source: string): Event[] {
  const script = new Script(nextId(rollout), source, readScript(source), rollout.hasItems ? 'ends' : 'noCommands');
  return namingTerminals(rollout, rollout.scripts.begin(callId, script));
}

export function answerScript(rollout: Rollout, callId: string, output: unknown, onPoll: PollHandler): Event[] {
  const script = rollout.scripts.awaitedBy(callId);
  const events = rollout.scripts.answer(callId, readScriptOutput(output), onPoll);
  if (script && !rollout.scripts.has(script)) keepOpenCommands(rollout, script, events);
  return namingTerminals(rollout, events);
}

export function endScripts(rollout: Rollout, commandsSurvive: boolean): Event[] {
  return rollout.scripts.endTurn().flatMap((script) => {
    const events = script.abandon(commandsSurvive);
    keepOpenCommands(rollout, script, events);
    return events;
  });
}

/** The events for a recorded end, if it is that of a call in a script, or of a command that one left running. */
export function endInScript(rollout: Rollout, item: CallItem): Event[] | undefined {
  const { scripts } = rollout;
  const processId = item.kind === 'command' ? item.processId : undefined;
  const exact = rollout.terminals.has(processId ?? '') ? undefined : scripts.find(item, false);
  const [key, left] = exact || item.kind !== 'command' ? [] : leftRunning(rollout, item, processId);
  if (key !== undefined && left?.open) {
    rollout.terminals.delete(key);
    return end(left, continuing(left.open, item));
  }
  const { script, step } = exact ?? scripts.find(item, true) ?? { script: scripts.newest };
  // Only the error that the script is about to throw says why.
  if (item.kind === 'image' && item.status === 'failed' && step?.state === 'started' && !step.call.isGuarded) return [];
  script?.noteEnd(item);
  if (!script || !step) return undefined;
  const own = step.item && step.call.isCertain ? step.item : { ...step.item, id: nextId(rollout) };
  return namingTerminals(rollout, [...script.report(step), completed(continuing(own, item)), ...script.advance()]);
}

function leftRunning({ terminals }: Rollout, item: CallItem, processId = ''): [string, Call] | [] {
  const own = terminals.get(processId);
  if (own) return [processId, own];
  return [...terminals].find(([, { open }]) => open?.kind === 'command' && isItemOf({ item: open }, item)) ?? [];
}

function continuing(start: { readonly id: string; readonly unsandboxed?: boolean }, item: CallItem): CallItem {
  const { id, unsandboxed } = start;
  return item.kind === 'command' && unsandboxed ? { ...item, id, unsandboxed } : { ...item, id };
}

/** Their ends may be recorded later. One whose process id the script did not print goes under its own id. */
function keepOpenCommands(rollout: Rollout, { steps }: Script, events: readonly Event[]): void {
  for (const { item, state } of steps) {
    if (state !== 'started' || item?.kind !== 'command') continue;
    const [processId] = events.flatMap((event) =>
      event.type === 'backgrounded' && event.id === item.id ? [event.processId] : [],
    );
    remember(rollout.terminals, processId ?? item.id, { id: item.id, open: item, ended: false });
  }
}

/** A look at a terminal of unknown id can only mean the one command whose id is unknown. */
function namingTerminals({ terminals }: Rollout, events: Event[]): Event[] {
  return events.flatMap((event): Event[] => {
    if (event.type !== 'terminalInput' || terminals.has(event.processId)) return [event];
    const [only, other] = [...terminals].flatMap(([key, call]) => (key === call.id ? [call] : []));
    if (!only || other) return [event];
    terminals.delete(only.id);
    terminals.set(event.processId, only);
    return [{ type: 'backgrounded', id: only.id, processId: event.processId }, event];
  });
}
