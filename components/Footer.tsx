import { memo, type ReactNode } from 'react';
import type { ThreadSettings } from '../src/chat/chat.js';
import type { VimMode } from '../src/input/vim/state.js';
import type { Usage } from '../src/protocol/event.js';
import type { ViewContext } from '../src/view/context.js';
import { contextLeft, footerLine } from '../src/view/footer.js';
import { Rows } from './Rows.js';

interface FooterProps {
  readonly settings: ThreadSettings;
  readonly usage?: Usage;
  readonly vimMode?: VimMode;
  readonly shellMode: boolean;
  readonly hint?: string;
  readonly view: ViewContext;
}

export const Footer = memo(function Footer({
  settings,
  usage,
  vimMode,
  shellMode,
  hint,
  view,
}: FooterProps): ReactNode {
  const { model, effort, cwd, planMode } = settings;
  const mode = vimMode === 'visualLine' ? 'visual' : vimMode;
  const footer = {
    model,
    effort,
    cwd,
    planMode,
    shellMode,
    hint,
    cycleKey: 'shift+tab',
    contextLeft: contextLeft(usage),
  };
  return <Rows lines={[footerLine({ ...footer, vimMode: mode }, view)]} width={view.width} />;
});
