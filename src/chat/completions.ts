import type { ComposerContext } from '../input/composer/state.js';
import { findImage } from '../system/image-path.js';
import type { Chat } from './chat.js';
import { COMMANDS } from './commands/table.js';

export function composerContext({ app, state }: Chat): ComposerContext {
  const { keymap, view } = app.state;
  const imagePath = (pasted: string): string | undefined => findImage(pasted, state.settings.cwd);
  return { keymap, width: view.width, commands: COMMANDS, skills: state.skills, history: state.prompts, imagePath };
}
