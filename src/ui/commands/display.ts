import { selectDialog } from '../../dialogs/select.js';
import { withVim } from '../../input/composer/draft.js';
import type { Detail } from '../../view/context.js';
import { plural } from '../../view/format.js';
import type { CommandContext } from './context.js';
import { markCurrent } from './current.js';

const DETAILS: readonly { label: string; description: string; value: Detail }[] = [
  { label: 'Compact', description: 'One row for each call, except for failures.', value: 'compact' },
  { label: 'Normal', description: 'As Codex shows it.', value: 'normal' },
  { label: 'Full', description: 'Whole commands, output and diffs.', value: 'full' },
];

export async function chooseDetail({ thread, ui, overlays }: CommandContext, argument: string): Promise<void> {
  const list = markCurrent(DETAILS, (value) => value === ui.display.view.detail);
  const named = DETAILS.find(({ value }) => value === argument)?.value;
  const detail = named ?? (await overlays.ask(selectDialog({ title: 'Select Detail', ...list })));
  if (detail === undefined) return;
  ui.setDetail({ detail });
  thread.notify('info', `Detail is ${detail}.`);
}

export function setOutputLines({ thread, ui }: CommandContext, argument: string): void {
  if (argument) ui.setDetail({ outputLines: Number(argument) });
  const hint = argument ? undefined : 'Change it with /output-lines N.';
  thread.notify('info', `Commands show ${plural(ui.display.view.outputLines, 'row')} of output.`, hint);
}

export function toggleRaw({ thread, ui }: CommandContext, argument: string): void {
  const raw = argument ? argument === 'on' : !ui.display.raw;
  ui.setRaw(raw);
  const state = raw
    ? 'on: transcript text is shown for clean terminal selection'
    : 'off: rich transcript rendering restored';
  thread.notify('info', `Raw output mode ${state}.`);
}

export function toggleVim({ thread }: CommandContext): void {
  const { draft } = thread.state;
  const isOn = draft.vim === undefined;
  thread.dispatch({ type: 'editDraft', draft: withVim(draft, isOn) });
  thread.notify('info', `Vim mode ${isOn ? 'enabled' : 'disabled'}.`);
}
