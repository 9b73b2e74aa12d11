import type { Chat } from '../chat.js';

/** Writes to the user's config.toml through Codex, by dotted key. `null` removes a key. */
export async function saveConfig({ server }: Chat, values: Readonly<Record<string, unknown>>): Promise<void> {
  const edits = Object.entries(values).map(([keyPath, value]) => ({ keyPath, value, mergeStrategy: 'upsert' }));
  await server.request('config/batchWrite', { edits, reloadUserConfig: true });
}
