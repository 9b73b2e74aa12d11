import { selectDialog } from '../../dialogs/select.js';
import type { CommandContext } from './context.js';

interface Switch {
  readonly name: string;
  readonly description?: string;
  readonly enabled: boolean;
}

interface Switches<Each extends Switch> {
  readonly title: string;
  readonly subtitle: string;
  readonly search: string;
  /** Read again after each change, so that the list shows what holds and not what was asked for. */
  list(): Promise<readonly Each[]> | readonly Each[];
  toggle(each: Each): Promise<unknown>;
}

/** A list in which Enter switches an entry on or off, until the user closes it. */
export async function editSwitches<Each extends Switch>(
  overlays: CommandContext['overlays'],
  { list, toggle, ...texts }: Switches<Each>,
): Promise<void> {
  for (let initial = 0; ; ) {
    const all = await list();
    const choices = all.map((value) => ({
      label: `[${value.enabled ? 'x' : ' '}] ${value.name}`,
      description: value.description,
      value,
    }));
    const chosen = await overlays.ask(selectDialog({ ...texts, choices, initial, leave: 'close' }));
    if (!chosen) return;
    await toggle(chosen);
    initial = all.indexOf(chosen);
  }
}
