import type { Event } from '../event.js';
import { anything, isObject, maybeNumber, maybeText, reader, table } from '../fields.js';
import type { Rollout } from './state.js';

const readMeta = reader({
  id: maybeText,
  cwd: maybeText,
  cli_version: maybeText,
  source: anything,
  git: table,
  parent_thread_id: maybeText,
  agent_path: maybeText,
  agent_nickname: maybeText,
  subagent_history_start_ordinal: maybeNumber,
});
const readGit = reader({ branch: maybeText });
const readSettings = reader({ cwd: maybeText, model: maybeText, effort: maybeText, reasoning_effort: maybeText });

/** A fork starts with its own header. Those that follow at once are its ancestors'. */
export function decodeMeta(rollout: Rollout, payload: unknown): Event[] {
  if (rollout.headerSerial === rollout.serial) return [];
  const { id, cwd, cli_version, source, subagent_history_start_ordinal: firstOwn = 0, ...meta } = readMeta(payload);
  rollout.headerSerial = rollout.serial;
  rollout.firstOwnOrdinal = firstOwn;
  const subagent = isObject(source) && 'subagent' in source;
  const { branch } = readGit(meta.git);
  const agent = {
    parentThreadId: meta.parent_thread_id,
    agentName: meta.agent_path?.split('/').at(-1) ?? meta.agent_nickname,
  };
  return [{ type: 'session', info: { threadId: id, cwd, codexVersion: cli_version, branch, subagent, ...agent } }];
}

export function decodeSettings(payload: unknown): Event[] {
  const { cwd, model, effort, reasoning_effort } = readSettings(payload);
  return [{ type: 'session', info: { cwd, model, effort: effort ?? reasoning_effort } }];
}
