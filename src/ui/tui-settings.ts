import path from 'node:path';
import { tableIn } from '../codex/config.js';
import type { ConfigValues } from '../codex/params.js';
import { messageOf } from '../errors.js';
import { keyHint, loadKeymap } from '../input/keymap.js';
import { codexHome } from '../run-files/rollouts.js';
import type { Ui } from './ui.js';

/** Applies the part of Codex's `[tui]` table that every scene follows. */
export function applyTuiSettings(ui: Ui, tui: ConfigValues): void {
  const keymap = loadKeymap(tui.keymap, tui.ink_keymap, (text) => ui.scene.notify('warning', text));
  const { alternate_screen: alternateScreen } = tui;
  if (alternateScreen === 'always' || alternateScreen === 'never') ui.terminal.alternateScreen = alternateScreen;
  ui.tuiSettings = tui;
  ui.setDisplay({ keymap, raw: tui.raw_output_mode === true });
  ui.setView({ animations: tui.animations !== false, transcriptKey: keyHint(keymap, 'global', 'open_transcript') });
}

/** For a scene with no server to ask. A fault in the file is told, and stops nothing. */
export async function applySavedTuiSettings(ui: Ui): Promise<void> {
  try {
    applyTuiSettings(ui, tableIn(await savedConfig(), 'tui'));
  } catch (error) {
    ui.scene.notify('warning', `Using the default keys and settings. ${messageOf(error).split('\n')[0]}`);
  }
}

/** This machine's config.toml, for when there is no server on this machine to ask. */
export async function savedConfig(): Promise<ConfigValues> {
  const { readCodexConfig } = await import('../system/codex-config.js');
  return (readCodexConfig(path.join(codexHome(), 'config.toml')) ?? {}) as ConfigValues;
}
