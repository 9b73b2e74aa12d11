import type { AppState } from '../../app/state.js';
import type { ComposerContext } from '../../input/composer/state.js';
import { findImage } from '../../system/image-path.js';
import type { ChatState } from '../chat.js';
import { COMMANDS } from '../commands/table.js';

export function composerContext({ keymap, view }: AppState, state: ChatState): ComposerContext {
  const imagePath = (pasted: string): string | undefined => findImage(pasted, state.settings.cwd);
  return { keymap, width: view.width, commands: COMMANDS, skills: state.skills, history: state.prompts, imagePath };
}
