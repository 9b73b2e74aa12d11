import { isObject } from '../protocol/fields.js';
import type { CodexClient } from './client.js';
import type { ConfigValues, Json } from './params.js';

export interface ConfigLayer {
  readonly name: { readonly type: string };
  readonly config: ConfigValues;
}

export function isTable(value: Json | undefined): value is ConfigValues {
  return isObject(value);
}

/** Empty if the setting is not a table. Codex gives `null` for one that is not set. */
export function tableIn(config: ConfigValues, key: string): ConfigValues {
  const value = config[key];
  return isTable(value) ? value : {};
}

export function stringIn(config: ConfigValues, key: string): string | undefined {
  const value = config[key];
  return typeof value === 'string' ? value : undefined;
}

export function stringsIn(config: ConfigValues, key: string): string[] | undefined {
  const value = config[key];
  return Array.isArray(value) ? value.map(String) : undefined;
}

export function mergeConfig(under: ConfigValues, over: ConfigValues): ConfigValues {
  const merged = Object.entries(over).map(([key, value]) => {
    const old = under[key];
    return [key, isTable(old) && isTable(value) ? mergeConfig(old, value) : value];
  });
  return { ...under, ...Object.fromEntries(merged) };
}

/** Writes to the user's config.toml through Codex, by dotted key. `null` removes a key. */
export async function saveConfig(client: CodexClient, values: Readonly<Record<string, Json>>): Promise<void> {
  const edits = Object.entries(values).map(([keyPath, value]) => ({
    keyPath,
    value,
    mergeStrategy: 'upsert' as const,
  }));
  await client.request('config/batchWrite', { edits, reloadUserConfig: true });
}
