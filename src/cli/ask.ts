import { ask } from '../exec/ask.js';
import { guardWorkflowCommands } from '../export/workflow-commands.js';
import { sanitizeBlock } from '../text/sanitize.js';
import type { Options } from './options.js';
import { write } from './process.js';
import { readTurn } from './turn.js';

export async function askCommand(words: readonly string[], options: Options): Promise<number> {
  const { prompt, turn, signal } = await readTurn(words, options);
  const answer = await ask(prompt, {
    ...turn,
    signal,
    onProgress: options.quiet ? undefined : (message) => process.stderr.write(`${message}\n`),
  });
  // A script gets the answer exactly, but neither a terminal nor a CI runner may obey it.
  await write(guardWorkflowCommands(`${process.stdout.isTTY ? sanitizeBlock(answer) : answer}\n`, process.env));
  return 0;
}
