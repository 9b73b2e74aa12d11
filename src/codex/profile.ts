import path from 'node:path';
import { UserError } from '../errors.js';
import { readCodexConfig } from '../system/codex-config.js';
import { type ConfigLayer, isTable, mergeConfig } from './config.js';
import type { ConfigValues } from './params.js';

/**
 * What `--profile` adds. `codex app-server` refuses the flag, so we send its settings with each thread.
 * As in Codex, the project's settings and `-c` still win over it.
 */
export function readProfile(name: string, codexHome: string, layers: readonly ConfigLayer[]): ConfigValues {
  const file = path.join(codexHome, `${name}.config.toml`);
  let profile = readCodexConfig(file) as ConfigValues | undefined;
  if (!profile) throw new UserError(`The profile ${name} could not be read: there is no ${file}.`);
  for (const layer of layers) if (layer.name.type === 'project') profile = without(profile, layer.config);
  // A table sent with a thread replaces all that `-c` put in it, so that has to go along.
  for (const layer of layers) if (layer.name.type === 'sessionFlags') profile = mergeConfig(profile, layer.config);
  return profile;
}

function without(config: ConfigValues, taken: ConfigValues): ConfigValues {
  const kept = Object.entries(config).flatMap(([key, value]) => {
    const other = taken[key];
    if (isTable(value) && isTable(other)) return [[key, without(value, other)]];
    return Object.hasOwn(taken, key) ? [] : [[key, value]];
  });
  return Object.fromEntries(kept);
}
