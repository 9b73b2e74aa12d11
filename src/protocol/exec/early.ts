import type { Decoder } from '../event.js';
import { anything, isObject, maybeText, reader } from '../fields.js';
import { decodeEvent } from '../rollout/events.js';
import { promptEvent } from '../rollout/messages.js';
import { newRollout } from '../rollout/state.js';

const readLine = reader({ msg: anything, prompt: maybeText, workdir: maybeText, model: maybeText });

/** Until October 2025, `codex exec --json` printed its settings, its prompt, and then Codex's own events. */
export function createEarlyExecDecoder(): Decoder {
  const state = newRollout();
  return (record) => {
    const { msg, prompt, workdir, model } = readLine(record);
    // Most of these releases print a turn's start but not its end.
    if (isObject(msg)) return msg.type === 'task_started' ? [] : decodeEvent(state, msg);
    if (prompt !== undefined) return promptEvent(state, { message: prompt }, 'event');
    return workdir === undefined ? [] : [{ type: 'session', info: { cwd: workdir, model } }];
  };
}
