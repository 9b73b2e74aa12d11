import type { Source } from '../../run-files/source.js';
import { exitCodeOf } from '../exit-code.js';
import { displayFlags, type Options } from '../options.js';
import { hasScreen } from '../process.js';

/** How long a growing file is followed. */
export type Following = 'untilLeft' | 'untilEnd';

/** Shows a run live on a terminal, or else as a log. Gives the exit code. */
export async function present(source: Source, options: Options, following?: Following): Promise<number> {
  if (!hasScreen() || options.format || options.summary) {
    return (await import('./print.js')).printRun(source, options, following);
  }
  const { watchOnScreen } = await import('../../../components/screens.js');
  return exitCodeOf(await watchOnScreen(source, { display: displayFlags(options), follow: following === 'untilLeft' }));
}
