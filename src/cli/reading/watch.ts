import { fstatSync, statSync } from 'node:fs';
import { followSource, readSource } from '../../run-files/watched.js';
import type { Options } from '../options.js';
import { present } from './present.js';
import { chooseRun } from './target.js';

export async function watch([name]: readonly string[], options: Options): Promise<number> {
  // A script or a service has /dev/null for stdin, which is no more a run than a terminal is.
  const isListing = name === undefined && !options.last && fstatSync(0).isCharacterDevice();
  const path = isListing ? await (await import('./run-list.js')).listRuns() : await chooseRun(name, options);
  if (path === undefined) return 0;
  const follow = path !== '-' && statSync(path).isFile();
  return present(follow ? followSource(path) : readSource(path, { live: true }), options, follow);
}
