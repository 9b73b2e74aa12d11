import { readSource } from '../../run-files/watched.js';
import type { Options } from '../options.js';
import { printRun } from './print.js';
import { chooseRun } from './target.js';

export async function show([name]: readonly string[], options: Options): Promise<number> {
  return printRun(readSource(await chooseRun(name, options), { live: false }), options);
}
