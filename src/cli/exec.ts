import { UserError } from '../errors.js';
import { execSource } from '../exec/exec.js';
import { checkWritable, writeAnswer } from '../exec/output-files.js';
import { flagged } from '../processes/codex-process.js';
import { EXIT_CODES, TIMED_OUT } from './exit-code.js';
import { codexFlags, type Options } from './options.js';
import { readTurn } from './turn.js';

export async function exec(words: readonly string[], options: Options, isLiteral: boolean): Promise<number> {
  const { save, outputLastMessage } = options;
  const forks = words[0] === 'fork' && words.length > 1;
  refuseSubcommand(words, options, isLiteral);
  if ((options.askForApproval ?? 'never') !== 'never') {
    throw new UserError(
      `--ask-for-approval ${options.askForApproval} needs a session: nobody can answer \`codex exec\`.`,
    );
  }
  if (save !== undefined) checkWritable('--save', save);
  if (outputLastMessage !== undefined) checkWritable('--output-last-message', outputLastMessage);
  if (save !== undefined && save === outputLastMessage) throw new UserError('--save and -o name the same file.');
  const { prompt, turn, signal } = await readTurn(forks ? ['resume', ...words.slice(1)] : words, options);
  const source = await execSource(prompt, { ...turn, ...codexFlags(options), forks, save, passed: passed(options) });
  signal.addEventListener('abort', source.close);
  // Codex has started, so this does not reach its commands.
  if (options.color === 'never') Object.assign(process.env, { NO_COLOR: '1', FORCE_COLOR: '0' });
  if (options.color === 'always') Object.assign(process.env, { NO_COLOR: '', FORCE_COLOR: '1' });
  // It loads while Codex starts.
  const { present } = await import('./reading/present.js');
  const exitCode = await present(source, options);
  if (exitCode === EXIT_CODES.interrupted && signal.reason?.exitCode === TIMED_OUT) throw signal.reason;
  if (exitCode === 0 && outputLastMessage !== undefined) writeAnswer(outputLastMessage, source.answer());
  return exitCode;
}

/** A subcommand of `codex exec` that cannot run as it was given must not go to the model as a prompt. */
function refuseSubcommand(
  [first = '', ...rest]: readonly string[],
  { last, resume }: Options,
  isLiteral: boolean,
): void {
  if (isLiteral && rest.length === 0) return;
  const problem = new Map([
    ['review', 'Run `codex exec review --json … | codex-ink`.'],
    ['help', 'Run `codex-ink exec --help`.'],
    ['resume', (resume !== undefined || (!last && rest.length === 0)) && "Give it one thread's id or name, or --last."],
    ['fork', (resume !== undefined || last || rest.length === 0) && "Give it one thread's id or name."],
  ]).get(first);
  if (problem) throw new UserError(`\`${first}\` is a command of \`codex exec\`. ${problem}`);
}

/** The flags that only Codex acts on. */
function passed(options: Options): string[] {
  const switches = { '--worktree': options.worktree, '--trust': options.trust, '--ignore-rules': options.ignoreRules };
  return [
    ...Object.entries(switches).flatMap(([flag, isGiven]) => (isGiven ? [flag] : [])),
    ...flagged('--thread-source', options.threadSource),
    ...flagged('--cyber-access-program', options.cyberAccessProgram),
  ];
}
