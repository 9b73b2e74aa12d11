import { setDisplay, setRaw } from '../../app/display.js';
import { selectDialog } from '../../dialogs/select.js';
import type { Detail } from '../../view/context.js';
import { plural } from '../../view/format.js';
import type { Chat } from '../chat.js';
import { markCurrent } from './current.js';

const DETAILS: readonly { label: string; description: string; value: Detail }[] = [
  { label: 'Compact', description: 'One row for each call, except for failures.', value: 'compact' },
  { label: 'Normal', description: 'As Codex shows it.', value: 'normal' },
  { label: 'Full', description: 'Whole commands, output and diffs.', value: 'full' },
];

export async function chooseDetail({ app }: Chat, argument: string): Promise<void> {
  const list = markCurrent(DETAILS, (value) => value === app.state.view.detail);
  const named = DETAILS.find(({ value }) => value === argument)?.value;
  const detail = named ?? (await app.ask(selectDialog({ title: 'Select Detail', ...list })));
  if (detail === undefined) return;
  setDisplay(app, { detail });
  app.notify('info', `Detail is ${detail}.`);
}

export function setOutputLines({ app }: Chat, argument: string): void {
  if (argument) setDisplay(app, { outputLines: Number(argument) });
  const hint = argument ? undefined : 'Change it with /output-lines N.';
  app.notify('info', `Commands show ${plural(app.state.view.outputLines, 'row')} of output.`, hint);
}

export function toggleRaw({ app }: Chat, argument: string): void {
  const raw = argument ? argument === 'on' : !app.state.raw;
  setRaw(app, raw);
  const state = raw
    ? 'on: transcript text is shown for clean terminal selection'
    : 'off: rich transcript rendering restored';
  app.notify('info', `Raw output mode ${state}.`);
}
