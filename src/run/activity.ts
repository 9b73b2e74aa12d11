import type { Cell } from './cells.js';
import { isRunning } from './commit.js';
import type { Run } from './run.js';

/** What a run is doing now, in a few words: `Running npm test`. Nothing between turns. */
export function activityOf({ turn, active }: Run): string | undefined {
  const review = turn?.reviews?.at(-1);
  if (review) return `Reviewing ${review.subject}`;
  return turn && (describe(active.findLast(isRunning)) ?? turn.title);
}

function describe(cell: Cell | undefined): string | undefined {
  switch (cell?.kind) {
    case 'command':
      return `Running ${cell.command}`;
    case 'explore':
      return `Exploring: ${cell.calls.at(-1)?.command}`;
    case 'mcp':
      return `Calling ${cell.server}.${cell.tool}`;
    case 'patch':
      return `Editing ${cell.changes.map(({ path }) => path).join(', ')}`;
    case 'webSearch':
      return 'Searching the web';
    case 'script':
      return 'Running a script';
    case 'sleep':
      return 'Sleeping';
    default:
      return undefined;
  }
}
