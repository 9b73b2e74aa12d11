import { selectDialog } from '../../dialogs/select.js';
import { insertText } from '../../input/composer/draft.js';
import { listSkills } from '../../workspace/skills.js';
import type { CommandContext } from './context.js';

const ACTIONS = [
  { label: 'List skills', description: 'Tip: press $ to open this list directly.', value: 'list' },
  { label: 'Enable/Disable Skills', description: 'Enable or disable skills.', value: 'toggle' },
];

export async function manageSkills(context: CommandContext): Promise<void> {
  const action = await context.overlays.ask(
    selectDialog({ title: 'Skills', subtitle: 'Choose an action', choices: ACTIONS }),
  );
  if (action === 'list') startCompletion(context, '$');
  if (action === 'toggle') await toggleSkills(context);
}

/** Types the character that opens a popup. */
export function startCompletion({ thread }: CommandContext, sigil: '@' | '$'): void {
  thread.dispatch({ type: 'editDraft', draft: insertText(thread.state.draft, sigil) });
}

async function toggleSkills(context: CommandContext, initial = 0): Promise<void> {
  const skills = await listSkills(context.workspace.client, context.thread.state.settings.cwd);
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
  const skill = await context.overlays.ask(list);
  if (!skill) return;
  await context.workspace.client.request('skills/config/write', { path: skill.path, enabled: !skill.enabled });
  await toggleSkills(context, skills.indexOf(skill));
}
