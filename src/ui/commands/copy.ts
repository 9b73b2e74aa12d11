import type { Cell, CellOf } from '../../run/cells.js';
import { copyToClipboard } from '../clipboard.js';
import type { CommandContext } from './context.js';

/** Copies the Markdown of the last answer or proposed plan. */
export async function copyLastAnswer({ thread, ui }: CommandContext): Promise<void> {
  const answer = thread.state.history.findLast(isAnswer);
  if (!answer) return thread.notify('error', 'No agent response to copy');
  const { isCopied, message } = await copyToClipboard(ui.terminal, 'last message', answer.text);
  thread.notify(isCopied ? 'info' : 'error', message);
}

function isAnswer(cell: Cell): cell is CellOf<'message' | 'plan'> {
  return cell.kind === 'plan' || (cell.kind === 'message' && !cell.commentary);
}
