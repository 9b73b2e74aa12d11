import { type ReactNode, useMemo } from 'react';
import type { Frame } from '../src/app/state.js';
import type { ChatState } from '../src/chat/chat.js';
import { composerContext } from '../src/chat/keyboard/completions.js';
import { composerRows } from '../src/input/composer/rows.js';
import { Footer } from './Footer.js';
import { Rows } from './Rows.js';

/** The draft, over its popup or the footer. */
export function Composer({ frame, chat }: { readonly frame: Frame; readonly chat: ChatState }): ReactNode {
  const { view, height, run, keymap } = frame;
  const { composer, skills, settings, hint } = chat;
  const running = run.turn !== undefined;
  // The footer has a row, and so has the status.
  const maxRows = Math.max(1, height - (running ? 2 : 1));
  const { box, below } = useMemo(
    () => composerRows(composer, composerContext(frame, chat), view, { maxRows, running }),
    [composer, skills, keymap, view, maxRows, running],
  );
  return (
    <>
      <Rows lines={box} width={view.width} />
      {below ? (
        <Rows lines={below} width={view.width} />
      ) : (
        <Footer
          settings={settings}
          hint={hint}
          shellMode={composer.shell}
          vimMode={composer.vim?.mode}
          usage={run.usage}
          view={view}
        />
      )}
    </>
  );
}
