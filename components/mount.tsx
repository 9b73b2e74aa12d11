import { type Instance, render } from 'ink';
import { layoutOnlyOptions } from '../src/terminal/ink-options.js';
import type { Ui } from '../src/ui/ui.js';
import { App } from './App.js';

/** Starts drawing the store's frames. */
export function mount(ui: Ui): Instance {
  const ink = render(<App ui={ui} />, layoutOnlyOptions());
  ink.waitUntilExit().catch(ui.lifetime.fail);
  return ink;
}
