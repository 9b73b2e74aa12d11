import { replaySource } from '../../run-files/replay.js';
import { readSource } from '../../run-files/watched.js';
import type { Options } from '../options.js';
import { present } from './present.js';
import { chooseRun } from './target.js';

export async function replay([name]: readonly string[], options: Options): Promise<number> {
  const recording = readSource(await chooseRun(name, options), { live: false });
  return present(replaySource(recording, options.speed ?? 1), options);
}
