import { UserError } from '../errors.js';
import type { SessionInfo, Usage } from '../protocol/event.js';
import { EMPTY_RUN } from '../run/run.js';
import { updateAll } from '../run/update.js';
import { readRun } from './file.js';
import { findRollout } from './rollouts.js';

export interface Origin {
  readonly session: SessionInfo;
  readonly prompt?: string;
}

/**
 * The model, folder, branch and prompt that an exec stream leaves out, from its rollout. The stream may hold any of the
 * thread's turns, so its first count of tokens picks the turn. Without a count, only a lone prompt is certain.
 */
export async function streamOrigin(session: SessionInfo, firstUsage: Usage | undefined): Promise<Origin | undefined> {
  const path = session.codexVersion === undefined ? findRollout(session.threadId ?? '') : undefined;
  if (path === undefined) return undefined;
  let run = EMPTY_RUN;
  let prompt: string | undefined;
  let turns = 0;
  try {
    for await (const events of readRun(path)) {
      for (const event of events) {
        if (event.type === 'session') run = updateAll(run, [event]).run;
        if (event.type === 'turnStarted') [turns, prompt] = [turns + 1, undefined];
        if ('item' in event && event.item.kind === 'user') prompt ??= event.item.text;
        const isSame = event.type === 'usage' && event.usage.input === firstUsage?.input;
        if (isSame && event.usage.output === firstUsage.output) return { session: run.session, prompt };
      }
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
  return { session: run.session, prompt: turns === 1 ? prompt : undefined };
}
