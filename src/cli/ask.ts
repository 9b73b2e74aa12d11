import { UserError } from '../errors.js';
import { ask } from '../exec/ask.js';
import { guardWorkflowCommands } from '../export/workflow-commands.js';
import { sanitizeBlock } from '../text/sanitize.js';
import { EXIT_CODES } from './exit-code.js';
import type { Options } from './options.js';
import { onStopSignal, write } from './process.js';
import { readTurn } from './turn.js';

export async function askCommand(words: readonly string[], options: Options): Promise<number> {
  const { prompt, turn } = await readTurn(words, options);
  const stopping = new AbortController();
  onStopSignal(() => stopping.abort(new UserError('Interrupted.', EXIT_CODES.interrupted)));
  const answer = await ask(prompt, {
    ...turn,
    signal: stopping.signal,
    onProgress: options.quiet ? undefined : (message) => process.stderr.write(`${message}\n`),
  });
  // A script gets the answer exactly, but neither a terminal nor a CI runner may obey it.
  await write(guardWorkflowCommands(`${process.stdout.isTTY ? sanitizeBlock(answer) : answer}\n`, process.env));
  return 0;
}
