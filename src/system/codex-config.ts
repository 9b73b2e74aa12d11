import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { messageOf, UserError } from '../errors.js';

/** One of Codex's TOML files, or nothing if there is no such file. */
export function readCodexConfig(file: string): Readonly<Record<string, unknown>> | undefined {
  try {
    return existsSync(file) ? parse(readFileSync(file, 'utf8'), { integersAsBigInt: 'asNeeded' }) : undefined;
  } catch (error) {
    throw new UserError(`${file} could not be read: ${messageOf(error)}`);
  }
}
