import type { LabelledText } from '../dialogs/approval.js';
import type { Run } from '../run/run.js';
import { BOLD } from '../text/line.js';

export function agentDetail(agent: string | undefined): LabelledText {
  return ['Agent', agent, BOLD];
}

/** Where it will run, unless that is this machine. */
export function environmentDetail(id: string | null | undefined): LabelledText {
  return ['Environment', id === 'local' ? undefined : id, BOLD];
}

/** The folder that it will run in, unless that is the thread's own. */
export function directoryDetail(cwd: string | null | undefined, { session }: Run): LabelledText {
  return ['Directory', cwd === session.cwd ? undefined : cwd, BOLD];
}
