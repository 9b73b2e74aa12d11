import { revealName } from '../../dialogs/foreign-text.js';
import { selectDialog } from '../../dialogs/select.js';
import type { Cell, CellOf } from '../../run/cells.js';
import { copyToClipboard } from '../clipboard.js';
import { codeBlocksIn } from './code-blocks.js';
import type { CommandContext } from './context.js';

const PREVIEW_LENGTH = 40;

/** Copies the Markdown of the last answer or proposed plan. */
export async function copyLastAnswer(context: CommandContext): Promise<void> {
  const answer = context.thread.state.history.findLast(isAnswer);
  if (!answer) return context.thread.notify('error', 'No agent response to copy');
  await copy(context, 'last message', answer.text);
}

/** Asks which part to copy, if the last answer has code blocks. */
export async function chooseWhatToCopy(context: CommandContext): Promise<void> {
  const answer = context.thread.state.history.findLast(isAnswer)?.text ?? '';
  const blocks = codeBlocksIn(answer);
  if (blocks.length === 0) return copyLastAnswer(context);
  const parts = [
    { label: 'Whole response', what: 'last message', text: answer },
    ...blocks.map(({ language, code }) => ({
      label: language ? `${language} code` : 'Code',
      what: 'code block',
      text: code,
    })),
  ];
  const choices = parts.map((value) => ({ label: value.label, description: preview(value.text), value }));
  const part = await context.overlays.ask(selectDialog({ title: 'Copy to clipboard', choices }));
  if (part) await copy(context, part.what, part.text);
}

export async function copy({ thread, ui }: CommandContext, what: string, text: string): Promise<void> {
  const { isCopied, message } = await copyToClipboard(ui.terminal, what, text);
  thread.notify(isCopied ? 'info' : 'error', message);
}

function preview(text: string): string {
  const [first = '', ...rest] = text.trim().split(/\r?\n/);
  const start = revealName(first.slice(0, PREVIEW_LENGTH).replaceAll('\t', ' '));
  return `${start}${first.length > PREVIEW_LENGTH ? '…' : ''}${rest.length > 0 ? ` (${rest.length + 1} lines)` : ''}`;
}

function isAnswer(cell: Cell): cell is CellOf<'message' | 'plan'> {
  return cell.kind === 'plan' || (cell.kind === 'message' && !cell.commentary);
}
