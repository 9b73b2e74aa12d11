import { CommanderError } from 'commander';
import { messageOf, UserError } from '../errors.js';
import { guardWorkflowCommands } from '../export/workflow-commands.js';
import { sanitize } from '../text/sanitize.js';
import { runCommandLine } from './program.js';

/** Runs a command line, given without `node` and the script, and gives its exit code. */
export async function main(argv: string[]): Promise<number> {
  // A reader that has gone, as after `| head`, is no fault. Each write sees its own error.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    return await runCommandLine(argv);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const message = sanitize(messageOf(error).replace(/^error: /, '')) + hintFor(error);
    process.stderr.write(guardWorkflowCommands(`codex-ink: ${message}\n${stackOf(error)}`, process.env));
    if (error instanceof UserError) return error.exitCode;
    return error instanceof CommanderError ? 2 : 1;
  }
}

/** Where a fault of our own happened, for a bug report. */
function stackOf(error: unknown): string {
  if (!(error instanceof Error) || error instanceof UserError || error instanceof CommanderError) return '';
  const frames = error.stack?.split('\n').filter((line) => line.startsWith('    at ')) ?? [];
  return frames.map((frame) => `${sanitize(frame)}\n`).join('');
}

/** No flag has a space in it. */
function hintFor(error: unknown): string {
  const isProse = error instanceof CommanderError && /unknown option '[^'=]*\s/.test(error.message);
  return isProse ? '. Put -- before a prompt that starts with a dash.' : '';
}
