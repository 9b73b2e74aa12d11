import { selectDialog } from '../../dialogs/select.js';
import { insertText } from '../../input/composer/draft.js';
import type { Chat } from '../chat.js';
import { loadSkills } from '../keyboard/skills.js';

const ACTIONS = [
  { label: 'List skills', description: 'Tip: press $ to open this list directly.', value: 'list' },
  { label: 'Enable/Disable Skills', description: 'Enable or disable skills.', value: 'toggle' },
];

export async function manageSkills(chat: Chat): Promise<void> {
  const action = await chat.app.ask(selectDialog({ title: 'Skills', subtitle: 'Choose an action', choices: ACTIONS }));
  if (action === 'list') startCompletion(chat, '$');
  if (action === 'toggle') await toggleSkills(chat);
}

/** Types the character that opens a popup. */
export function startCompletion(chat: Chat, sigil: '@' | '$'): void {
  chat.set({ composer: insertText(chat.state.composer, sigil) });
}

async function toggleSkills(chat: Chat, initial = 0): Promise<void> {
  const skills = await loadSkills(chat);
  const list = selectDialog({
    title: 'Enable/Disable Skills',
    subtitle: 'Turn skills on or off. Your changes are saved automatically.',
    search: 'Type to search skills',
    choices: skills.map((value) => {
      return { label: `[${value.enabled ? 'x' : ' '}] ${value.name}`, description: value.description, value };
    }),
    initial,
    leave: 'close',
  });
  const skill = await chat.app.ask(list);
  if (!skill) return;
  await chat.server.request('skills/config/write', { path: skill.path, enabled: !skill.enabled });
  await toggleSkills(chat, skills.indexOf(skill));
}
