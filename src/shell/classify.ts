import type { Action } from './action.js';
import { argvOf, type Command, LONGEST_PARSED, posixScript } from './command.js';
import { operandsOf } from './options.js';
import { actionOf, fileRead, within } from './programs.js';
import { isOperator, plainCommands } from './script.js';
import { joinWords } from './words.js';
import { mayWrite } from './writes.js';

type Words = readonly string[];

/** Most commands are told of twice: as they start, and as they end. */
const recent = new Map<string, readonly Action[]>();
const RECENT_KEPT = 64;

/**
 * The reads, lists and searches that make up a command, as Codex finds them. Empty for an ordinary command: one that
 * does anything else or, unlike in Codex, one that may write.
 */
export function classify(command: Command): readonly Action[] {
  const argv = argvOf(command);
  const script = posixScript(argv);
  if (script === undefined) return findActions(argv, undefined);
  if (script.length > LONGEST_PARSED) return [];
  if (recent.size > RECENT_KEPT) recent.clear();
  const actions = recent.get(script) ?? findActions(argv, script);
  recent.set(script, actions);
  return actions;
}

function findActions(argv: Words, script: string | undefined): Action[] {
  const commands = script === undefined ? splitAtOperators(argv) : plainCommands(script);
  if (!commands || commands.some(mayWrite)) return [];
  if (script === undefined) return actionsOf(commands);
  const actions = actionsOf(commands.filter((words) => !isFilter(words)));
  // Codex names a lone command by its arguments as the program gets them, without the shell's backslashes.
  if (commands.length > 1 || !script.includes('\\')) return actions;
  return actions.map((action) => ({ ...action, command: joinWords(argvOf(script)) }));
}

function actionsOf(commands: readonly Words[]): Action[] {
  const actions: Action[] = [];
  let folder = '';
  for (const words of commands) {
    if (words[0] === 'cd') folder = within(folder, operandsOf(words.slice(1)).at(-1) ?? '');
    else if (!isNoise(words, actions.length === 0)) {
      const action = actionOf(words, folder);
      if (!action) return [];
      if (action.command !== actions.at(-1)?.command || action.path !== actions.at(-1)?.path) actions.push(action);
    }
  }
  return actions;
}

function splitAtOperators(argv: Words): Words[] {
  const commands: string[][] = [[]];
  for (const word of /^(?:yes|y|no|n)$/.test(argv[0] ?? '') && argv[1] === '|' ? argv.slice(2) : argv) {
    if (isOperator(word)) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands.filter((words) => words.length > 0);
}

/** A program that only reshapes what another one prints. */
function isFilter(words: Words): boolean {
  const [program = '', ...args] = words;
  if (program === 'sed' || program === 'awk') return fileRead(words) === undefined;
  if (program !== 'head' && program !== 'tail')
    return /^(?:wc|tr|cut|sort|uniq|tee|column|yes|printf|xargs)$/.test(program);
  if (args.length < 2) return args.every((arg) => arg.startsWith('-'));
  return /^-[nc] \+?\d+$/.test(args.join(' '));
}

function isNoise([program, ...args]: Words, isLeading: boolean): boolean {
  if (program === 'nl') return args.every((arg) => arg.startsWith('-'));
  return program === 'echo' ? isLeading : program === 'true' && args.length === 0;
}
