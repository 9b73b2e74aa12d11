import type { AppState } from '../app/state.js';
import type { Usage } from '../protocol/event.js';
import { CYAN, type Line, span } from '../text/line.js';
import { formatTokens } from '../view/format.js';

/** What stays in the shell after a session: its token use, and the way back to it. */
export function farewellLines({ run: { usage, session }, history }: AppState): Line[] {
  // Codex saves a thread only once it has had a turn.
  const hasTurns = usage !== undefined || history.some(({ kind }) => kind === 'user' || kind === 'command');
  const resume = [span('To continue this session, run '), span(`codex-ink resume ${session.threadId}`, CYAN)];
  return [...(usage ? [[span(tokenUsage(usage))]] : []), ...(hasTurns ? [resume] : [])];
}

/** In Codex's words, and by its count, which leaves cached input out of the total. */
function tokenUsage({ input, cachedInput, output, reasoning }: Usage): string {
  const fresh = input - cachedInput;
  const cached = cachedInput > 0 ? ` (+ ${formatTokens(cachedInput)} cached)` : '';
  const thought = reasoning ? ` (reasoning ${formatTokens(reasoning)})` : '';
  return `Token usage: total=${formatTokens(fresh + output)} input=${formatTokens(fresh)}${cached} output=${formatTokens(output)}${thought}`;
}
