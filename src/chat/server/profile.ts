import path from 'node:path';
import { UserError } from '../../errors.js';
import { isObject } from '../../protocol/fields.js';
import { readCodexConfig } from '../../system/codex-config.js';
import type { Config } from './setup.js';

interface Layer {
  readonly name: Config;
  readonly config: Config;
}

/**
 * `codex app-server` refuses `--profile`, so we lay the profile over the user's configuration ourselves.
 * As in Codex, the project's settings and `-c` still win over it.
 */
export function applyProfile(
  name: string,
  codexHome: string,
  base: Config,
  layers: readonly Layer[],
): { profile: Config; config: Config } {
  const file = path.join(codexHome, `${name}.config.toml`);
  let profile = readCodexConfig(file);
  if (!profile) throw new UserError(`The profile ${name} could not be read: there is no ${file}.`);
  for (const layer of layers) if (layer.name.type === 'project') profile = without(profile, layer.config);
  // A table sent with a thread replaces all that `-c` put in it, so that has to go along.
  for (const layer of layers) if (layer.name.type === 'sessionFlags') profile = merge(profile, layer.config);
  return { profile, config: merge(base, profile) };
}

function merge(under: Config, over: Config): Config {
  const merged = Object.entries(over).map(([key, value]) => {
    const old = under[key];
    return [key, isObject(old) && isObject(value) ? merge(old, value) : value];
  });
  return { ...under, ...Object.fromEntries(merged) };
}

function without(config: Config, taken: Config): Config {
  const kept = Object.entries(config).flatMap(([key, value]) => {
    const other = taken[key];
    if (isObject(value) && isObject(other)) return [[key, without(value, other)]];
    return Object.hasOwn(taken, key) ? [] : [[key, value]];
  });
  return Object.fromEntries(kept);
}
