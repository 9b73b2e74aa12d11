// Commands that edit config.toml through Codex.
import { saveConfig, stringsIn } from '../../codex/config.js';
import { DEFAULT_ITEMS, ITEMS, type ItemSetting } from '../session/status-items.js';
import type { CommandContext } from './context.js';
import { editSwitches } from './switches.js';

const ITEM_TITLES = { status_line: 'Configure Status Line', terminal_title: 'Configure Terminal Title' };

export function chooseExperiments(context: CommandContext): Promise<void> {
  return editSwitches(context.overlays, {
    title: 'Experimental features',
    subtitle: 'Changes are saved to config.toml. Some hold only in a new thread, or once Codex has restarted.',
    search: 'Type to search features',
    async list() {
      const features = await context.workspace.client.list('experimentalFeature/list', {});
      return features
        .filter(({ stage }) => stage === 'beta')
        .map(({ name, displayName = name, ...rest }) => ({ ...rest, key: name, name: displayName }));
    },
    toggle: ({ key, enabled }) => save(context, `features.${key}`, !enabled),
  });
}

export function chooseItems(context: CommandContext, setting: ItemSetting): Promise<void> {
  const chosen = (): readonly string[] => stringsIn(context.workspace.setup.tui, setting) ?? DEFAULT_ITEMS[setting];
  // Codex's own status line has no such item, and would warn of it.
  const offered = Object.entries(ITEMS).filter(([, { only = setting }]) => only === setting);
  return editSwitches(context.overlays, {
    title: ITEM_TITLES[setting],
    subtitle: `Items show in the order that you switch them on. They are saved as tui.${setting} in config.toml.`,
    search: 'Type to search items',
    list: () => offered.map(([name, { description }]) => ({ name, description, enabled: chosen().includes(name) })),
    toggle: ({ name, enabled }) =>
      save(context, `tui.${setting}`, enabled ? chosen().filter((each) => each !== name) : [...chosen(), name]),
  });
}

async function save({ workspace, thread }: CommandContext, key: string, value: boolean | string[]): Promise<void> {
  await saveConfig(workspace.client, { [key]: value });
  await workspace.reloadSetup(thread.state.settings.cwd);
}
