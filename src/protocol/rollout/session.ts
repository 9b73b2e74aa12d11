import type { Event } from '../event.js';
import { anything, isObject, maybeNumber, maybeText, reader } from '../fields.js';
import type { Rollout } from './state.js';

const readMeta = reader({
  id: maybeText,
  cwd: maybeText,
  cli_version: maybeText,
  source: anything,
  subagent_history_start_ordinal: maybeNumber,
});
const readSettings = reader({ cwd: maybeText, model: maybeText, effort: maybeText, reasoning_effort: maybeText });

/** A fork starts with its own header. Those that follow at once are its ancestors'. */
export function decodeMeta(rollout: Rollout, payload: unknown): Event[] {
  if (rollout.headerSerial === rollout.serial) return [];
  const { id, cwd, cli_version, source, subagent_history_start_ordinal: firstOwn = 0 } = readMeta(payload);
  rollout.headerSerial = rollout.serial;
  rollout.firstOwnOrdinal = firstOwn;
  const subagent = isObject(source) && 'subagent' in source;
  return [{ type: 'session', info: { threadId: id, cwd, codexVersion: cli_version, subagent } }];
}

export function decodeSettings(payload: unknown): Event[] {
  const { cwd, model, effort, reasoning_effort } = readSettings(payload);
  return [{ type: 'session', info: { cwd, model, effort: effort ?? reasoning_effort } }];
}
