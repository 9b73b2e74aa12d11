import { selectDialog } from '../../dialogs/select.js';
import { insertText } from '../../input/composer/draft.js';
import { listSkills } from '../../workspace/skills.js';
import type { CommandContext } from './context.js';
import { editSwitches } from './switches.js';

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

function toggleSkills({ workspace: { client }, thread, overlays }: CommandContext): Promise<void> {
  return editSwitches(overlays, {
    title: 'Enable/Disable Skills',
    subtitle: 'Turn skills on or off. Your changes are saved automatically.',
    search: 'Type to search skills',
    list: () => listSkills(client, thread.state.settings.cwd),
    toggle: ({ path, enabled }) => client.request('skills/config/write', { path, enabled: !enabled }),
  });
}
