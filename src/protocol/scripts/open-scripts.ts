import type { Event } from '../event.js';
import type { CallItem } from '../items.js';
import type { ScriptOutput } from './results.js';
import type { PollHandler, Script } from './script.js';
import type { Step } from './steps.js';

// A file that records no turns would otherwise collect the scripts that never ended.
const MOST_OPEN = 32;

/** The scripts that are running. One that takes long yields, and runs on while the model calls `wait`. */
export class OpenScripts {
  /** The newest first. */
  #scripts: Script[] = [];
  /** By the id of the `exec` or `wait` call that is out. */
  readonly #awaited = new Map<string, Script>();

  get newest(): Script | undefined {
    return this.#scripts[0];
  }

  has(script: Script | undefined): boolean {
    return script !== undefined && this.#scripts.includes(script);
  }

  begin(callId: string, script: Script): Event[] {
    this.#scripts = [script, ...this.#scripts.slice(0, MOST_OPEN)];
    this.#await(callId, script);
    return script.advance();
  }

  wait(callId: string, cellId: string | undefined): void {
    const script = this.#scripts.find((each) => each.cellId !== undefined && each.cellId === cellId);
    if (script) this.#await(callId, script);
  }

  /** The script that this call is out for. */
  awaitedBy(callId: string): Script | undefined {
    return this.#awaited.get(callId);
  }

  /** Takes what the model was told of a script. */
  answer(callId: string, output: ScriptOutput, onPoll?: PollHandler): Event[] {
    const script = this.#awaited.get(callId);
    this.#awaited.delete(callId);
    if (!script) return [];
    script.collect(output);
    script.cellId ??= output.processId;
    if (output.status === 'running') return [];
    this.#scripts = this.#scripts.filter((each) => each !== script);
    return script.end(output, onPoll);
  }

  /** The call that an item is, in whichever script. With `loosely`, also one whose text does not tell. */
  find(item: CallItem, loosely: boolean): { script: Script; step: Step } | undefined {
    for (const script of this.#scripts) {
      const step = script.find(item, loosely);
      if (step) return { script, step };
    }
    return undefined;
  }

  /** Codex ends a turn's scripts with it. */
  endTurn(): Script[] {
    this.#awaited.clear();
    return this.#scripts.splice(0);
  }

  #await(callId: string, script: Script): void {
    for (const [id, each] of this.#awaited) if (!this.has(each)) this.#awaited.delete(id);
    this.#awaited.set(callId, script);
  }
}
