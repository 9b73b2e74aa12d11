import { WriteStream } from 'node:tty';
import type { ColorDepth, Theme } from '../text/theme.js';

// SSH passes on `TERM` but not `COLORTERM`, and Node knows few of today's terminals by name.
const TRUE_COLOR_TERM =
  /^(?:alacritty|contour|foot|rio|wezterm|(?:xterm-)?(?:ghostty|kitty))\b|-(?:direct|truecolor)\d*$/;
const TRUE_COLOR_PROGRAM = /^(?:ghostty|iTerm\.app|iTerm2|vscode|WarpTerminal|WezTerm)$/;
const PALETTE_TERM = /^tmux|-256(?:color)?\b/;

/** How much colour `stream` takes, going by `NO_COLOR`, `FORCE_COLOR` and the terminal's name. */
export function colorDepth(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv): ColorDepth {
  if (!stream.isTTY && !env.FORCE_COLOR) return 1;
  // Node takes any CI, and any tmux, for a poorer terminal than the one that it names. An empty `NO_COLOR` is unset.
  const { CI: _ci, TMUX: _tmux, NO_COLOR, ...named } = env;
  const guess = WriteStream.prototype.getColorDepth(NO_COLOR ? { ...named, NO_COLOR } : named) as ColorDepth;
  const { TERM = '', COLORTERM = '', TERM_PROGRAM = env.LC_TERMINAL ?? '' } = env;
  if (NO_COLOR || env.FORCE_COLOR !== undefined || TERM === 'dumb') return guess;
  // GNU screen inherits the variables of the terminal around it, but garbles true colour.
  if (env.STY && !env.TMUX && TERM.startsWith('screen')) return PALETTE_TERM.test(TERM) ? 8 : 4;
  if (/^(?:truecolor|24bit)$/.test(COLORTERM) || TRUE_COLOR_TERM.test(TERM) || TRUE_COLOR_PROGRAM.test(TERM_PROGRAM)) {
    return 24;
  }
  return Math.max(guess, PALETTE_TERM.test(TERM) || (TERM === 'xterm' && env.XTERM_VERSION) ? 8 : 1) as ColorDepth;
}

/** For a terminal that does not answer when asked for its colours: some say in `COLORFGBG` that they are white. */
export function colorsFromEnvironment(env: NodeJS.ProcessEnv): Pick<Theme, 'foreground' | 'background'> {
  return /;(?:7|15)$/.test(env.COLORFGBG ?? '') ? { foreground: [0, 0, 0], background: [255, 255, 255] } : {};
}
