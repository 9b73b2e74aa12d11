import { sanitize } from '../text/sanitize.js';
import { fittingLength } from '../text/width.js';
import { BELL } from './escapes.js';
import type { Features } from './features.js';

const LONGEST_TEXT = 200;
const OSC9_TERMINAL = /ghostty|iterm|kitty|warp|wezterm/i;
/** These outlive `TERM` and `TERM_PROGRAM` inside a multiplexer. */
const OSC9_VARIABLES = ['GHOSTTY_RESOURCES_DIR', 'ITERM_SESSION_ID', 'KITTY_WINDOW_ID', 'WEZTERM_PANE'];

/** The bytes that call the user back. `method` is `tui.notification_method`: `osc9`, `osc777`, `bel` or else automatic. */
export function notification(
  text: string,
  method: unknown,
  env: NodeJS.ProcessEnv,
  multiplexer: Features['multiplexer'],
): string {
  const chosen = method === 'osc9' || method === 'osc777' || method === 'bel' ? method : automaticMethod(env);
  if (chosen === 'bel') return BELL;
  const line = sanitize(text.slice(0, 20 * LONGEST_TEXT))
    .replace(/\s+/g, ' ')
    .trim();
  const kept = fittingLength(line, 0, LONGEST_TEXT);
  const body = kept < line.length ? `${line.slice(0, kept)}…` : line;
  // Our name comes first because some terminals take an OSC 9 that starts with a number for a command.
  const sequence = `\x1b]${chosen === 'osc9' ? '9;Codex: ' : '777;notify;Codex;'}${body}${BELL}`;
  if (!multiplexer) return sequence;
  // tmux drops the wrapped sequence unless `allow-passthrough` is on. The bell always gets through, and marks the window.
  return `\x1bP${multiplexer === 'tmux' ? 'tmux;\x1b' : ''}${sequence}\x1b\\${BELL}`;
}

function automaticMethod(env: NodeJS.ProcessEnv): 'osc9' | 'bel' {
  const isNamed = OSC9_TERMINAL.test(`${env.TERM} ${env.TERM_PROGRAM} ${env.LC_TERMINAL}`);
  const isHidden = !env.TERM_PROGRAM || env.TERM_PROGRAM === 'tmux';
  return isNamed || (isHidden && OSC9_VARIABLES.some((name) => env[name])) ? 'osc9' : 'bel';
}
