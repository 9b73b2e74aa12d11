import { agentReport } from '../agents.js';
import type { Event } from '../event.js';
import { isObject } from '../fields.js';
import { goalTurnNotice } from '../goals.js';
import type { CallItem, ImageItem, PatchItem } from '../items.js';
import { textParts } from '../parts.js';
import { failureReason, readOutput } from '../rollout/output.js';
import { answeredItem, pollOf, requestedItem } from '../rollout/tools.js';
import { readToolCall, readToolOutput, toolOutputText } from '../tool-calls.js';
import { OpenScripts } from './open-scripts.js';
import { readScript } from './read.js';
import { readScriptOutput, rejectionsIn, type ScriptOutput } from './results.js';
import { Script } from './script.js';

/** Tools that a model may call directly, and of which a live source does not always tell. */
const DIRECT_TOOL =
  /^(?:apply_patch|exec_command|shell_command|view_image|(?:create|update)_goal|(?:spawn|close|resume|interrupt)_agent|send_(?:input|message)|followup_task)$/;

/**
 * Adds to a live source what it has no items for: failed scripts, calls that threw, sub-agents' answers and goals.
 * These are read from the model's own calls and their outputs, which must come in step with the items' events.
 */
export class Unreported {
  /** Whether any of the model's calls has been heard of. Until then, nothing is known of scripts. */
  isInformed = false;
  readonly #scripts = new OpenScripts();
  readonly #direct = new WeakSet<Script>();
  /** The open calls that scripts made, by item id. */
  readonly #open = new Map<string, { readonly script: Script; readonly unsandboxed?: boolean }>();
  /** A failed patch or image waits here for its reason, which only the model is told. */
  #failed: PatchItem | ImageItem | undefined;
  #serial = 0;
  /** The sleeps under way, by call id. Absent if the source tells of sleeps itself. */
  readonly #sleeps: Map<string, CallItem> | undefined;

  constructor({ sleeps = false }: { readonly sleeps?: boolean } = {}) {
    this.#sleeps = sleeps ? new Map() : undefined;
  }

  /** Whether the script that started this command has yet to end, so that the model is still waiting for it. */
  isAwaited(id: string): boolean {
    return this.#scripts.has(this.#open.get(id)?.script);
  }

  /** Takes something that the model said or was told. */
  response(payload: unknown): Event[] {
    if (!isObject(payload)) return [];
    switch (payload.type) {
      case 'function_call':
      case 'custom_tool_call':
        return this.#call(payload);
      case 'function_call_output':
      case 'custom_tool_call_output':
        return this.#output(payload);
      case 'agent_message': {
        const item = agentReport(this.#nextId(payload.id), payload);
        return item ? [{ type: 'itemCompleted', item }] : [];
      }
      default: {
        const notice = payload.role === 'user' ? goalTurnNotice(textParts(payload.content)[0]) : undefined;
        return notice ? [notice] : [];
      }
    }
  }

  /** Takes an event of the source's own, and gives it back among any that go with it. */
  pass(event: Event): Event[] {
    if (event.type === 'turnEnded') this.#scripts.endTurn();
    if (event.type === 'turnEnded' || event.type === 'usage') return [...this.#releaseFailed(), event];
    if ((event.type !== 'itemStarted' && event.type !== 'itemCompleted') || !('status' in event.item)) return [event];
    const before = [...this.#releaseFailed(), ...this.#adopt(event.item)];
    const { script, unsandboxed } = this.#open.get(event.item.id) ?? {};
    const item = unsandboxed && event.item.kind === 'command' ? { unsandboxed, ...event.item } : event.item;
    if (event.type === 'itemStarted') return [...before, { ...event, item }];
    this.#open.delete(item.id);
    script?.noteEnd(item);
    if ((item.kind !== 'patch' && item.kind !== 'image') || item.status !== 'failed' || !this.#scripts.has(script))
      return [...before, { ...event, item }];
    this.#failed = item;
    return before;
  }

  #adopt(item: CallItem): Event[] {
    if (this.#open.has(item.id) || (item.kind === 'command' && item.byUser)) return [];
    const { script, step } = this.#scripts.find(item, false) ??
      this.#scripts.find(item, true) ?? { script: this.#scripts.newest };
    if (!script) return [];
    this.#open.set(item.id, { script, unsandboxed: step?.item?.kind === 'command' && step.item.unsandboxed });
    return step ? script.report(step) : [];
  }

  #call(payload: unknown): Event[] {
    this.isInformed = true;
    const { callId, tool, args } = readToolCall(payload);
    if (tool === 'wait') this.#scripts.wait(callId, pollOf(args)?.processId);
    if (tool === 'exec' && typeof args === 'string')
      return this.#scripts.begin(callId, new Script(this.#nextId(callId), args, readScript(args), 'starts'));
    const item = tool === 'sleep' && this.#sleeps ? requestedItem(this.#nextId(callId), tool, args) : undefined;
    if (item) {
      this.#sleeps?.set(callId, item);
      return [{ type: 'itemStarted', item }];
    }
    if (!DIRECT_TOOL.test(tool)) return [];
    // A direct call is followed as a script of that one call.
    const calls = [{ tool, args, isCertain: true, isGuarded: false, stage: 0 }];
    const script = new Script(this.#nextId(callId), '', { calls }, 'starts');
    this.#direct.add(script);
    return this.#scripts.begin(callId, script);
  }

  #output(payload: unknown): Event[] {
    const { callId, output: raw } = readToolOutput(payload);
    const slept = this.#sleeps?.get(callId);
    this.#sleeps?.delete(callId);
    if (slept) return [{ type: 'itemCompleted', item: answeredItem(slept, readOutput(toolOutputText(raw))) }];
    const script = this.#scripts.awaitedBy(callId);
    if (!script) return [];
    const isDirect = this.#direct.has(script);
    const output = isDirect ? directOutput(raw, script) : readScriptOutput(raw);
    // The model's wait was cut short, and its commands are still the turn's to end.
    if (output.status === 'interrupted' && !isDirect) return [];
    const failed = this.#releaseFailed(output.error ?? rejectionsIn(output.printed)[0]);
    const events = this.#scripts.answer(callId, output);
    return [
      ...failed,
      ...events.filter((event) => !(isDirect && event.type === 'itemCompleted' && event.item.kind === 'script')),
    ];
  }

  #releaseFailed(complaint?: string): Event[] {
    const failed = this.#failed;
    this.#failed = undefined;
    const error = complaint && !/^\w*Error\b/.test(complaint) ? failureReason(complaint) : undefined;
    return failed ? [{ type: 'itemCompleted', item: { ...failed, error: failed.error ?? error } }] : [];
  }

  #nextId(name: unknown): string {
    return `${name}#${++this.#serial}`;
  }
}

/** A command that ran has its own item, whatever its exit code. */
function directOutput(raw: unknown, { steps: [step] }: Script): ScriptOutput {
  const text = toolOutputText(raw);
  const { status, exitCode } = readOutput(text);
  const threw = status === 'declined' || (status === 'failed' && (exitCode === undefined || step?.kind === 'patch'));
  // These tools answer in JSON or with nothing, and complain in words.
  const complained = (step?.note || step?.kind === 'agent') && status !== 'interrupted' && /^[^{]/.test(text);
  if (threw || complained) return { status: 'failed', printed: [], error: text };
  return { status: status === 'interrupted' ? status : 'completed', printed: [] };
}
