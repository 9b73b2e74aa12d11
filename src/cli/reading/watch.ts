import { fstatSync, statSync } from 'node:fs';
import { UserError } from '../../errors.js';
import { followSource, readSource } from '../../run-files/watched.js';
import { codexFlags, displayFlags, type Options } from '../options.js';
import { hasScreen } from '../process.js';
import { present } from './present.js';
import { chooseRun } from './target.js';

export async function watch([name]: readonly string[], options: Options): Promise<number> {
  // A script or a service has /dev/null for stdin, which is no more a run than a terminal is.
  const isListing = name === undefined && !options.last && fstatSync(0).isCharacterDevice();
  if (isListing && options.wait) throw new UserError("--wait needs a run: a file, a thread's id, or --last.");
  if (isListing && (!hasScreen() || options.format)) return (await import('./list.js')).listNewest(options);
  if (isListing) return showBoard(options);
  const path = await chooseRun(name, options);
  if (path === '-' || !statSync(path).isFile()) return present(readSource(path, { live: true }), options);
  const isOnScreen = hasScreen() && process.stdin.isTTY && !options.format && !options.summary && !options.wait;
  const joined = isOnScreen ? await (await import('../chat.js')).watchOnDaemon(path, options) : undefined;
  if (joined !== undefined) return joined;
  const ended = options.wait ? (await import('../../run-files/turn-end.js')).awaitTurnEnd : undefined;
  return present(
    followSource(path, ended, options.summary || options.format === 'json'),
    options,
    options.wait ? 'untilEnd' : 'untilLeft',
  );
}

async function showBoard(options: Options): Promise<number> {
  const start = { kind: 'board', keepSecrets: options.keepSecrets } as const;
  return (await import('../chat.js')).runChat({ start, flags: codexFlags(options), display: displayFlags(options) });
}
