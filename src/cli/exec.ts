import { execSource } from '../exec/exec.js';
import { codexFlags, type Options } from './options.js';
import { onStopSignal } from './process.js';
import { readTurn } from './turn.js';

export async function exec(words: readonly string[], options: Options): Promise<number> {
  const { prompt, turn } = await readTurn(words, options);
  const { save, outputLastMessage } = options;
  const source = await execSource(prompt, { ...turn, ...codexFlags(options), save, outputLastMessage });
  // From here on, no signal may leave Codex running.
  onStopSignal(source.close);
  // It loads while Codex starts.
  const { present } = await import('./reading/present.js');
  return present(source, options);
}
