import type { Event } from '../event.js';
import type { CallItem, CallStatus, Item, ScriptItem } from '../items.js';
import { isRefusal, type ToolResult, withResult } from '../rollout/output.js';
import type { ScriptReading } from './read.js';
import { joinLines, type Printed, rejectionsIn, type ScriptOutput, sharePrinted } from './results.js';
import { isItemOf, kindsBehind, rejected, type Step, stepOf } from './steps.js';

/**
 * How much a source says of the calls inside scripts. The app-server and `exec` announce each as it starts. A rollout
 * records each only as it ends, and before about 0.148 it leaves out the commands. None tells of a call that threw.
 */
export type Reporting = 'starts' | 'ends' | 'noCommands';

/** Takes what a script learnt by looking at a background terminal. */
export type PollHandler = (processId: string, result: ToolResult) => Event[];

const SOURCE_KEPT = 20_000;
const KNOWN_TOOL = /^(?:write_stdin|update_plan|(?:goals__)?\w+_goal|clock__\w+)$/;

/** One script, from the model's call until its end. It gives the events that the source leaves out. */
export class Script {
  readonly steps: readonly Step[];
  /** What Codex calls it once it has yielded, for the model to wait on. */
  cellId: string | undefined;
  readonly #reading: ScriptReading;
  readonly #reporting: Reporting;
  readonly #item: ScriptItem;
  readonly #printed: string[] = [];
  #isShown = false;
  /** The kinds of the recorded calls that ended in such a way as to throw. */
  readonly #threw = new Set<CallItem['kind']>();

  constructor(id: string, source: string, reading: ScriptReading, reporting: Reporting) {
    this.#reading = reading;
    this.#reporting = reporting;
    this.steps = reading.calls.map((call, index) => stepOf(call, `${id}.${index}`));
    const tools = [...new Set(reading.calls.map(({ tool }) => tool))].filter(Boolean);
    // The copy lets go of a long source.
    const kept = source.length > SOURCE_KEPT ? structuredClone(`${source.slice(0, SOURCE_KEPT)} …`) : source;
    this.#item = { kind: 'script', id, status: 'running', source: kept, tools };
  }

  /** Starts the calls that nothing earlier holds up. If those cannot be read, the script shows as itself. */
  advance(): Event[] {
    if (this.#reporting === 'starts') return [];
    const open = this.steps.filter((step) => step.state !== 'done' && (step.kind || step.call.tool === ''));
    const stage = Math.min(...open.map(({ call }) => call.stage));
    const due = open.filter(({ call }) => call.stage === stage);
    const events = this.#notes((step) => step.note?.type === 'terminalInput' && step.call.stage <= stage);
    for (const step of due) if (step.call.isCertain) events.push(...this.#start(step));
    // Where no command's end is recorded, nothing tells when a later one takes over.
    const isOpaque =
      this.#reporting === 'noCommands' && open.some((step) => step.kind === 'command' && step.call.stage > stage);
    const isTold = !isOpaque && due.some(({ state }) => state === 'started');
    if (this.#isShown || due.length === 0 || isTold) return events;
    this.#isShown = true;
    return [...events, { type: 'itemStarted', item: this.#item }];
  }

  /** The open call that `item` is or, with `loosely`, the first that it could be. */
  find(item: CallItem, loosely: boolean): Step | undefined {
    return this.steps.find((step) => {
      if (step.state === 'done' || step.kind !== item.kind) return false;
      return loosely ? item.kind !== 'command' || !step.item : isItemOf(step, item);
    });
  }

  /** Notes that the source has told of a call, and gives what must show before that. */
  report(step: Step): Event[] {
    // Such a call may be made many times.
    if (step.call.isCertain) step.state = 'done';
    return this.#notes(({ call }) => call.stage < step.call.stage);
  }

  noteEnd(item: CallItem): void {
    const threw =
      item.kind === 'command' ? item.status === 'declined' || item.exitCode === -1 : item.status !== 'completed';
    if (threw) this.#threw.add(item.kind);
  }

  collect({ printed }: ScriptOutput): void {
    this.#printed.push(...printed);
  }

  end({ status, error }: Pick<ScriptOutput, 'status' | 'error'>, onPoll?: PollHandler): Event[] {
    // As a rule every call has been recorded, and there is no need to read what the script printed.
    if (status === 'completed' && this.steps.every(({ state }) => state === 'done'))
      return this.#close(status, undefined, '');
    const { byCall, rest } = sharePrinted(this.#reading, this.#printed, status === 'completed');
    const { thrower, isExplained } = this.#blame(error);
    const reached = status === 'completed' ? Number.POSITIVE_INFINITY : (thrower?.call.stage ?? -1);
    const caught = rest === '' ? [] : rejectionsIn(this.#printed);
    const events = this.steps.flatMap((step, index) => {
      const { call, state } = step;
      if (state === 'done') return [];
      const printed =
        step === thrower ? { rejection: error ?? '' } : (byCall.get(index) ?? this.#takeCaught(step, caught));
      const hasRun = call.isCertain && (call.stage < reached || byCall.has(index));
      if (step.note)
        return hasRun ? [...this.#notes((each) => each === step), ...this.#polled(step, printed, onPoll)] : [];
      if (printed && 'rejection' in printed) return this.#reject(step, printed.rejection);
      return hasRun || state === 'started' ? this.#settle(step, hasRun ? 'completed' : status, printed) : [];
    });
    return [...events, ...this.#close(status, isExplained ? undefined : error, rest)];
  }

  /** The turn is over, and the script with it. Its commands live on if the turn ended by itself. */
  abandon(survives: boolean): Event[] {
    const started = this.steps.flatMap(({ state, item }) =>
      state === 'started' && item?.kind === 'command' ? [item] : [],
    );
    return survives ? started.map(({ id }) => ({ type: 'backgrounded', id })) : [];
  }

  #start(step: Step): Event[] {
    if (step.state !== 'waiting' || !step.item) return [];
    step.state = 'started';
    return [...this.#notes(({ call }) => call.stage < step.call.stage), { type: 'itemStarted', item: step.item }];
  }

  #notes(isDue: (step: Step) => boolean): Event[] {
    return this.steps.flatMap((step) => {
      if (!step.note || step.state !== 'waiting' || !isDue(step)) return [];
      step.state = step.note.type === 'terminalInput' ? 'started' : 'done';
      // A live source has plans and terminal input of its own.
      return this.#reporting === 'starts' && step.note.type !== 'notice' ? [] : [step.note];
    });
  }

  /** Where commands are not recorded, only a look at a background terminal tells how it goes. */
  #polled({ note }: Step, printed: Printed | undefined, onPoll: PollHandler | undefined): Event[] {
    if (this.#reporting !== 'noCommands' || note?.type !== 'terminalInput' || !printed || 'rejection' in printed)
      return [];
    return onPoll?.(note.processId, printed) ?? [];
  }

  #blame(error: string | undefined): { thrower?: Step; isExplained: boolean } {
    const kinds = error === undefined ? [] : kindsBehind(error);
    if (kinds.some((kind) => this.#threw.has(kind))) return { isExplained: true };
    const open = this.steps.filter(
      ({ state, kind, call }) => state !== 'done' && kind && kinds.includes(kind) && !call.isGuarded,
    );
    const thrower =
      open.find(({ item }) => namesFile(error ?? '', item)) ??
      (kinds.length === 1 || open.length === 1 ? open[0] : undefined);
    const isExplained = thrower !== undefined && (thrower.item !== undefined || thrower.kind === 'patch');
    return { thrower, isExplained };
  }

  #takeCaught({ kind, item, call }: Step, caught: string[]): Printed | undefined {
    const index = caught.findIndex((error) => {
      const [only, other] = kindsBehind(error);
      return (
        call.isGuarded &&
        only === kind &&
        !other &&
        (kind !== 'patch' || isRefusal(error) || !item || namesFile(error, item))
      );
    });
    const [rejection] = index < 0 || (kind && this.#threw.has(kind)) ? [] : caught.splice(index, 1);
    return rejection === undefined ? undefined : { rejection };
  }

  #reject(step: Step, error: string): Event[] {
    const unread: CallItem = { kind: 'patch', id: `${this.#item.id}.patch`, status: 'running', changes: [] };
    const item = step.item ?? (step.kind === 'patch' ? unread : undefined);
    step.state = 'done';
    return item ? [{ type: 'itemCompleted', item: rejected(item, error) }] : [];
  }

  /** Ends a call of which the source recorded no end. `status` is `completed` if the script got past it. */
  #settle(step: Step, status: CallStatus, result: ToolResult | undefined): Event[] {
    const { item, call } = step;
    if (!item || this.#reporting === 'starts') return [];
    const ended = (outcome: Item): Event[] => {
      step.state = 'done';
      return [{ type: 'itemCompleted', item: outcome }];
    };
    // A command can outlive its script. The end of the turn settles it, unless its own end comes first.
    if (status === 'interrupted' && item.kind === 'command' && this.#reporting === 'ends') return [];
    if (status !== 'completed') return ended({ ...item, status: status === 'interrupted' ? status : 'unfinished' });
    // A call that fails throws, unless the script catches that.
    if (item.kind !== 'command') return ended({ ...item, status: call.isGuarded ? 'unfinished' : status });
    const hasEnded =
      result?.exitCode !== undefined || (this.#reporting === 'noCommands' && result?.status !== 'running');
    if (hasEnded) return ended(withResult(item, result ?? { status, output: '' }));
    return [
      ...this.#start(step),
      { type: 'backgrounded', id: item.id, processId: result?.processId, output: result?.output },
    ];
  }

  /** The script's own cell stays only if it has something to say that no call's cell does. */
  #close(status: CallStatus, error: string | undefined, rest: string): Event[] {
    const isUnread = ({ call, item, kind, state }: Step): boolean =>
      kind ? state !== 'done' && !(item && call.isCertain) : !KNOWN_TOOL.test(call.tool);
    const hidesCalls = this.#reporting === 'noCommands' && this.steps.some(isUnread);
    const hidesOutput =
      this.#reporting === 'noCommands' && rest !== '' && this.steps.some(({ kind }) => kind === 'command');
    const output = hidesCalls ? joinLines(this.#printed) : hidesOutput ? rest : undefined;
    if (error === undefined && output === undefined && !this.#isShown) return [];
    const isCutShort = status === 'interrupted' || status === 'unfinished';
    const outcome = error !== undefined ? 'failed' : isCutShort ? status : 'completed';
    const reason = error?.replace(/\n\s+at .*/g, '');
    return [{ type: 'itemCompleted', item: { ...this.#item, status: outcome, output, error: reason } }];
  }
}

function namesFile(error: string, item: CallItem | undefined): boolean {
  return item?.kind === 'patch' && item.changes.some(({ path }) => error.includes(path.replace(/^\.\//, '')));
}
