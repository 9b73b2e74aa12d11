import { joinWords, splitWords } from './words.js';

/** A command as Codex reports it: its arguments, or those arguments quoted and joined. */
export type Command = string | readonly string[];

/** No system starts a longer command, so there is nothing to learn from its words. */
export const LONGEST_PARSED = 8 * 2 ** 20;

const POSIX_SHELL = /(?:^|[/\\])(?:ba|z)?sh(?:\.exe)?$/;
const POWERSHELL = /(?:^|[/\\])(?:pwsh|powershell)(?:\.exe)?$/i;

/** The command as a person would have typed it: the script alone, if it is wrapped in a shell. */
export function scriptOf(command: Command): string {
  const argv = argvOf(command);
  return posixScript(argv) ?? powerShellScript(argv) ?? (typeof command === 'string' ? command : joinWords(command));
}

export function argvOf(command: Command): readonly string[] {
  if (typeof command !== 'string') return command;
  return command.length > LONGEST_PARSED ? [] : (splitWords(command) ?? []);
}

/** The script in `bash -lc SCRIPT` and its like. */
export function posixScript(argv: readonly string[]): string | undefined {
  const [shell = '', flag, script] = argv;
  return argv.length === 3 && (flag === '-c' || flag === '-lc') && POSIX_SHELL.test(shell) ? script : undefined;
}

function powerShellScript(argv: readonly string[]): string | undefined {
  if (!POWERSHELL.test(argv[0] ?? '')) return undefined;
  const flags = argv.slice(1, -1).join(' ');
  return /^(?:-no(?:logo|profile) ){0,2}-c(?:ommand)?$/i.test(flags) ? argv.at(-1) : undefined;
}
