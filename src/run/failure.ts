import type { Cell, CommandCell } from './cells.js';

/** Whether a cell tells of something that went wrong. A call that was declined or cut short did not fail. */
export function hasFailed(cell: Cell): boolean {
  switch (cell.kind) {
    case 'command':
      return endedBadly(cell) && !foundNoMatch(cell);
    case 'explore':
      return cell.calls.some(hasFailed);
    case 'hook':
      return cell.outcome !== 'running' && cell.outcome !== 'completed';
    case 'notice':
      return cell.level === 'error';
    default:
      return 'status' in cell && cell.status === 'failed';
  }
}

function endedBadly({ status, exitCode = 0 }: CommandCell): boolean {
  return status === 'failed' || (status === 'completed' && exitCode !== 0);
}

/** `grep` and its kin exit 1 in silence. When `find`, or a `cat` before the search, exits 1, it says why. */
function foundNoMatch({ actions, exitCode, output }: CommandCell): boolean {
  if (exitCode !== 1 || actions.at(-1)?.kind !== 'search') return false;
  const text = `\n${output.head}`;
  return !actions.some(({ command }) => text.includes(`\n${command.split(' ', 1)[0]}: `));
}
