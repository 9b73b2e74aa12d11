import type { CodexClient } from '../codex/client.js';
import type { Skill } from '../input/composer/state.js';

/** All of a folder's skills, those that are switched off too. */
export async function listSkills(client: CodexClient, cwd: string): Promise<(Skill & { readonly enabled: boolean })[]> {
  const { data } = await client.request('skills/list', { cwds: [cwd] });
  return data
    .flatMap(({ skills }) => skills)
    .map(({ name, path, enabled, description, shortDescription, interface: presentation }) => {
      return { name, path, enabled, description: presentation?.shortDescription ?? shortDescription ?? description };
    });
}
