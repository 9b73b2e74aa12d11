import type { Connection } from '../src/codex/connection.js';
import { UserError } from '../src/errors.js';
import type { DisplayFlags } from '../src/flags.js';
import type { Run } from '../src/run/run.js';
import type { Source } from '../src/run-files/source.js';
import { paintLine } from '../src/text/paint.js';
import { Session } from '../src/ui/session/session.js';
import { openSession, type SessionRequest } from '../src/ui/session/start.js';
import { Ui } from '../src/ui/ui.js';
import { Viewer } from '../src/ui/viewer.js';

/** Runs a session on a connection that is being made. Gives its exit code, or the run that it only watched. */
export async function sessionOnScreen(
  connection: Promise<Connection> | undefined,
  request: SessionRequest,
): Promise<number | Run> {
  const ui = new Ui(request.display);
  const session = new Session(ui, request.flags);
  ui.scene = session;
  openSession(session, connection, request).catch(ui.lifetime.fail);
  try {
    const exitCode = await show(ui, () => session.close(), request.start.kind === 'board');
    return exitCode ?? (request.start.kind === 'watch' ? session.main.state.run : 0);
  } finally {
    // Unwrapped, so that a command can be copied in one piece.
    for (const line of session.exitLines) ui.terminal.write(`${paintLine(line, ui.terminal.theme.depth)}\n`);
  }
}

/** Watches a source until it ends or, with `follow`, until the user leaves. It closes the source. */
export async function watchOnScreen(source: Source, options: { display: DisplayFlags; follow: boolean }): Promise<Run> {
  const ui = new Ui(options.display);
  const viewer = new Viewer(ui, source);
  ui.scene = viewer;
  viewer.play(options.follow).catch(ui.lifetime.fail);
  const exitCode = await show(ui, () => viewer.close());
  if (exitCode !== undefined) throw new UserError('Stopped by a signal.', exitCode);
  return viewer.run;
}

async function show(ui: Ui, finish: () => Promise<void>, beginsOnPage = false): Promise<number | undefined> {
  if (beginsOnPage) await Promise.race([layoutIsNeeded(ui), ui.lifetime.ended.catch(() => {})]);
  // React and Ink load last, while Codex works on what it has been asked.
  const ink = ui.lifetime.isOver ? undefined : (await import('./mount.js')).mount(ui);
  try {
    return await ui.lifetime.ended;
  } finally {
    await finish().finally(() => ui.close());
    ink?.unmount();
    ui.lifetime.dispose();
  }
}

/** Resolves at the first frame that shows more than a page. */
function layoutIsNeeded(ui: Ui): Promise<void> {
  return new Promise((resolve) => {
    const unsubscribe = ui.subscribe(() => {
      const { overlay, pane } = ui.frame;
      if (overlay?.kind === 'page' || !(overlay ?? pane)) return;
      unsubscribe();
      resolve();
    });
  });
}
