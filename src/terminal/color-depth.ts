import { WriteStream } from 'node:tty';
import type { ColorDepth } from '../text/theme.js';

/** How much colour `stream` takes, going by `NO_COLOR`, `FORCE_COLOR` and the terminal's name. */
export function colorDepth(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv): ColorDepth {
  if (!stream.isTTY && !env.FORCE_COLOR) return 1;
  // Node takes any CI, and any tmux, for a poorer terminal than the one that it names.
  const { CI: _ci, TMUX: _tmux, ...named } = env;
  if (!env.NO_COLOR && env.FORCE_COLOR === undefined && /^(truecolor|24bit)$/.test(env.COLORTERM ?? '')) return 24;
  return WriteStream.prototype.getColorDepth(named) as ColorDepth;
}
