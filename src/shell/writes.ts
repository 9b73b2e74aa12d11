import { AWK_VALUED, operandsOf, SED_VALUED, valuesOf } from './options.js';
import { isPython } from './programs.js';

/** Options with which a program that usually only looks writes a file, or runs another program. */
const WRITING_OPTIONS = new Map([
  ['find', /^-(?:delete|exec|ok|fprint|fls)/],
  ['fd', /^-[a-zA-Z]*[xX]|^--exec/],
  ['sort', /^-[a-zA-Z]*o|^--(?:o|co)/],
  ['tree', /^-[a-zA-Z]*[oR]/],
  ['less', /^-[a-zA-Z]*[oO]|^--log-file|^\+/i],
  ['git', /^-[a-zA-Z]*O|^--op/],
  ['sed', /^-[a-zA-Z]*[iIf]|^--[if]/],
  ['awk', /^-[^Fv-]|^--(?!field-separator|assign|$)/],
  ['rg', /^--(?:pre|hostname-bin)(?:=|$)/],
  ['rga', /^--pre(?:=|$)/],
  ['ripgrep-all', /^--pre(?:=|$)/],
  ['ag', /^--pager/],
  ['ack', /^--pager/],
  ['bat', /^--pager|^cache$/],
  ['batcat', /^--pager|^cache$/],
]);

/** Whether a program that the classifier would call a read, list, search or filter could change anything. */
export function mayWrite([program = '', ...args]: readonly string[]): boolean {
  // The shell removes backslashes, which the words still have.
  const writing = WRITING_OPTIONS.get(program);
  if (writing && args.some((arg) => writing.test(arg.replaceAll('\\', '')))) return true;
  switch (program) {
    case 'tee':
      return operandsOf(args).some((file) => file !== '/dev/null');
    case 'uniq':
      return operandsOf(args, '-f -s -w').length + (args.includes('-') ? 1 : 0) > 1;
    case 'xargs':
      return xargsMayWrite(args);
    case 'sed':
      return sedScripts(args).some(sedMayWrite);
    case 'awk':
      return awkMayWrite(operandsOf(args, AWK_VALUED)[0] ?? '');
    default:
      return isPython(program) && valuesOf(args, '-c').some(pythonMayWrite);
  }
}

const LOOKERS =
  /^(?:cat|head|tail|nl|wc|ls|du|stat|file|[ef]?grep|rg|sed|awk|cut|echo|printf|basename|dirname|realpath|(?:md5|sha\d*)sum)$/;

function xargsMayWrite(args: readonly string[]): boolean {
  const start = args.findIndex((arg, at) => !arg.startsWith('-') && !/^-[0rt]*[EILnPsda]$/.test(args[at - 1] ?? ''));
  const command = start < 0 ? ['echo'] : args.slice(start);
  return !LOOKERS.test(command[0] ?? '') || command.includes('--replace') || mayWrite(command);
}

function sedScripts(args: readonly string[]): string[] {
  const attached = args.flatMap((arg) => /^(?:-[nErsuz]*e|--expression=)(.+)/s.exec(arg)?.[1] ?? []);
  const scripts = [...attached, ...valuesOf(args, '-e -ne -Ee --expression')];
  return scripts.length > 0 ? scripts : operandsOf(args, SED_VALUED).slice(0, 1);
}

/** Outside its patterns and replacements, a harmless script has only addresses, flags and commands that print. */
function sedMayWrite(script: string): boolean {
  let delimiter = '';
  let partsLeft = 0;
  for (let at = 0; at < script.length; at++) {
    const char = script.charAt(at);
    if (partsLeft > 0) {
      if (char === '\\') at++;
      else if (char === delimiter) partsLeft--;
    } else if (char === '/') [delimiter, partsLeft] = ['/', 1];
    else if (char === 's' || char === 'y') [delimiter, partsLeft] = [script.charAt(++at), 2];
    else if (!/[\d\s,$;{}!~+=pPdDqQnNgGhHxlIi]/.test(char)) return true;
  }
  return partsLeft > 0;
}

/** `>` compares, except after `print`. A lone `|` after `print` or before `getline` runs a command. */
function awkMayWrite(program: string): boolean {
  const redirects = (statement: string): boolean => /[>|]/.test(statement.split('print').slice(1).join(''));
  if (/system\s*\(|getline|@(?:include|load)/.test(program)) return true;
  // A slash may open a pattern or divide, so with one there is no telling where strings and statements end.
  if (program.includes('/')) return redirects(program);
  const withoutStrings = program.replace(/\\./gs, '').replace(/"[^"]*"/g, '""');
  return withoutStrings.split(/[;}]/).some(redirects);
}

const PYTHON_LOOKERS =
  /^(?:print|sorted|len|list|str|sum|any|all|in|if|not|and|or|join|split|lower|(?:starts|ends)with|walk|listdir|scandir|[ir]?glob|Path|iterdir|is_?(?:file|dir)|exists|stat|getsize|getcwd|cwd|resolve|rel(?:path|ative_to)|basename)$/;

/** Code can do anything, so it is harmless only if every function that it calls is known to be. */
function pythonMayWrite(code: string): boolean {
  const calls = code.match(/\b\w+ ?\(/g) ?? [];
  return calls.some((call) => !PYTHON_LOOKERS.test(call.slice(0, -1).trimEnd()));
}
