import { actionFor, keyHint } from '../input/keymap.js';
import type { RunCatalog } from '../run-files/run-catalog.js';
import { BLANK, BOLD, CYAN, DIM, type Line, span } from '../text/line.js';
import { truncateLine } from '../text/truncate.js';
import type { Dialog, DialogContext } from './dialog.js';
import { moveCursor } from './list-keys.js';
import { runRows } from './run-rows.js';

/** The title, the hint and a blank row inside each. */
const FRAME_ROWS = 4;
const ROWS_A_RUN = 2;

type Runs = Pick<RunCatalog, 'files' | 'range' | 'isComplete'>;

/** The live list of runs. Its result is the path of the one to watch. The cursor stays on its run as others come. */
export function runListDialog(runs: Runs, now: () => number, chosen?: string): Dialog<string | undefined> {
  const cursorOf = (): number =>
    Math.max(
      0,
      runs.files.findIndex(({ path }) => path === chosen),
    );
  return {
    rows: (context) => listRows(runs, cursorOf(), now(), context).map((row) => truncateLine(row, context.width)),
    handle(input, context) {
      if (input.type !== 'key') return this;
      const action = actionFor(context.keymap, 'list', input.key);
      const quits = input.key === 'ctrl-c' || actionFor(context.keymap, 'viewer', input.key) === 'quit';
      if (action === 'cancel' || quits) return { result: undefined };
      const cursor = moveCursor(action, cursorOf(), runs.files.length);
      const path = runs.files[cursor ?? cursorOf()]?.path;
      if (action === 'accept' && path !== undefined) return { result: path };
      return cursor === undefined ? this : runListDialog(runs, now, path);
    },
  };
}

function listRows(runs: Runs, cursor: number, now: number, context: DialogContext): Line[] {
  const { height, keymap } = context;
  const isFramed = height >= FRAME_ROWS + ROWS_A_RUN;
  const page = Math.max(1, Math.floor((height - (isFramed ? FRAME_ROWS : 0)) / ROWS_A_RUN));
  const top = cursor - (cursor % page);
  const rows = runs.range(top, top + page).flatMap((run, index): Line[] => {
    const [first, second] = runRows(run, now, { ...context, width: context.width - 2 });
    return [
      [span(top + index === cursor ? '› ' : '  ', { ...CYAN, ...BOLD }), ...first],
      [span('  '), ...second],
    ];
  });
  const count = runs.files.length;
  const body = count > 0 ? rows : [[span('  No runs yet. One that starts will show here.', DIM)]];
  if (!isFramed) return body.slice(0, height);
  const title = [
    span('  Codex runs on this machine', BOLD),
    span(count > 0 ? ` (${cursor + 1}/${count}${runs.isComplete ? '' : '+'})` : '', DIM),
  ];
  const [accept, cancel] = [keyHint(keymap, 'list', 'accept'), keyHint(keymap, 'list', 'cancel')];
  const hints = [accept && `${accept} to watch`, cancel && `${cancel} to quit`].filter(Boolean);
  return [title, BLANK, ...body, BLANK, [span(`  ${hints.join(' · ')}`, DIM)]];
}
