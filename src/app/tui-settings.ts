import path from 'node:path';
import { keyHint, loadKeymap } from '../input/keymap.js';
import { isObject } from '../protocol/fields.js';
import { codexHome } from '../run-files/rollouts.js';
import type { App } from './app.js';

/** Applies the part of Codex's `[tui]` table that every screen follows. */
export function applyTuiSettings(app: App, tui: Readonly<Record<string, unknown>>): void {
  const keymap = loadKeymap(tui.keymap, tui.ink_keymap);
  app.set({ keymap, raw: tui.raw_output_mode === true });
  app.setView({ animations: tui.animations !== false, transcriptKey: keyHint(keymap, 'global', 'open_transcript') });
}

/** The table as config.toml has it, for a screen with no server to ask. */
export async function savedTuiSettings(): Promise<Readonly<Record<string, unknown>>> {
  const { readCodexConfig } = await import('../system/codex-config.js');
  const tui = readCodexConfig(path.join(codexHome(), 'config.toml'))?.tui;
  return isObject(tui) ? tui : {};
}
