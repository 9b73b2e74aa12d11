import type { AppState } from '../app/state.js';
import { CYAN, type Line, span } from '../text/line.js';
import { usageText } from '../view/format.js';

/** What stays in the shell after a session: its token use, and the way back to it. */
export function farewellLines({ run: { usage, session }, history }: AppState): Line[] {
  // Codex saves a thread only once it has had a turn.
  const hasTurns = usage !== undefined || history.some(({ kind }) => kind === 'user' || kind === 'command');
  const resume = [span('To continue this session, run '), span(`codex-ink resume ${session.threadId}`, CYAN)];
  return [...(usage ? [[span(usageText(usage))]] : []), ...(hasTurns ? [resume] : [])];
}
