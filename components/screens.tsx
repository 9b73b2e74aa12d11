import { render } from 'ink';
import { App as Store } from '../src/app/app.js';
import { closeViewer, runViewer } from '../src/app/viewer.js';
import { Chat } from '../src/chat/chat.js';
import { farewellLines } from '../src/chat/farewell.js';
import type { Connection } from '../src/chat/server/setup.js';
import { type ChatRequest, closeSession, openSession } from '../src/chat/session.js';
import type { Dialog } from '../src/dialogs/dialog.js';
import { UserError } from '../src/errors.js';
import type { DisplayFlags } from '../src/flags.js';
import type { Run } from '../src/run/run.js';
import type { Source } from '../src/run-files/source.js';
import { layoutOnlyOptions } from '../src/terminal/ink-options.js';
import { paintLine } from '../src/text/paint.js';
import { DEFAULT_VIEW } from '../src/view/context.js';
import { App, type AppProps } from './App.js';
import { ChatPane } from './ChatPane.js';
import { ViewerPane } from './ViewerPane.js';

/** Runs a session on a server that is already starting, and gives its exit code. */
export async function chatOnScreen({ server, setup }: Connection, request: ChatRequest): Promise<number> {
  const store = new Store(request.display);
  const chat = new Chat(store, server, request.flags);
  openSession(chat, setup, request).catch(store.lifetime.fail);
  const exitCode = await show(
    store,
    (frame) => <ChatPane frame={frame} chat={chat.state} />,
    () => closeSession(chat),
  );
  // Unwrapped, so that the command can be copied in one piece.
  for (const line of farewellLines(store.state))
    store.terminal.write(`${paintLine(line, store.terminal.theme.depth)}\n`);
  return exitCode ?? 0;
}

/** Watches a source until it ends or, with `follow`, until the user leaves. It closes the source. */
export async function watchOnScreen(source: Source, options: { display: DisplayFlags; follow: boolean }): Promise<Run> {
  const store = new Store(options.display);
  runViewer(store, source, options.follow).catch(store.lifetime.fail);
  await showUnlessKilled(
    store,
    (frame) => <ViewerPane frame={frame} source={source} />,
    () => closeViewer(store, source),
  );
  return store.state.run;
}

/** Shows one dialog by itself. `subscribe` may ask for it to be drawn again, until its own result is called. */
export async function pickOnScreen<Result>(
  dialog: Dialog<Result>,
  subscribe?: (redraw: () => void) => () => void,
): Promise<Result> {
  const store = new Store(DEFAULT_VIEW);
  const unsubscribe = subscribe?.(() => store.redraw());
  const picked = store.ask(dialog).finally(() => store.lifetime.end());
  await showUnlessKilled(
    store,
    () => null,
    async () => unsubscribe?.(),
  );
  return picked;
}

async function showUnlessKilled(...screen: Parameters<typeof show>): Promise<void> {
  const exitCode = await show(...screen);
  if (exitCode !== undefined) throw new UserError('Stopped by a signal.', exitCode);
}

async function show(store: Store, pane: AppProps['pane'], finish: () => Promise<void>): Promise<number | undefined> {
  const ink = render(<App store={store} pane={pane} />, layoutOnlyOptions());
  ink.waitUntilExit().catch(store.lifetime.fail);
  try {
    return await store.lifetime.ended;
  } finally {
    await finish().finally(() => store.close());
    ink.unmount();
    store.lifetime.dispose();
  }
}
