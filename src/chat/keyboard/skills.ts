import type { Skill } from '../../input/composer/state.js';
import { anything, list, maybeText, reader, text } from '../../protocol/fields.js';
import type { Chat } from '../chat.js';

const readFolders = reader({ data: list });
const readFolder = reader({ skills: list });
const readSkill = reader({
  name: text,
  description: text,
  shortDescription: maybeText,
  interface: anything,
  path: text,
  enabled: anything,
});

/** Fills the `$` popup, and gives all the folder's skills, those that are switched off too. */
export async function loadSkills(chat: Chat): Promise<(Skill & { readonly enabled: boolean })[]> {
  const { data } = readFolders(await chat.server.request('skills/list', { cwds: [chat.state.settings.cwd] }));
  const skills = data
    .flatMap((folder) => readFolder(folder).skills.map(readSkill))
    .map(({ name, path, enabled, description, shortDescription, interface: face }) => ({
      name,
      path,
      description: readSkill(face).shortDescription ?? shortDescription ?? description,
      enabled: enabled !== false,
    }));
  chat.set({ skills: skills.filter(({ enabled }) => enabled) });
  return skills;
}
