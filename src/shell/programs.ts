import type { Action } from './action.js';
import { AWK_VALUED, operandsOf, SED_VALUED, valuesOf } from './options.js';
import { joinWords } from './words.js';

/** What one program, run in `folder`, does with its arguments, if it reads, lists or searches. */
export function actionOf(words: readonly string[], folder: string): Action | undefined {
  const file = fileRead(words);
  if (file !== undefined) {
    return { kind: 'read', command: joinWords(words), name: shortPath(file), path: within(folder, file) };
  }
  const target = lookup(words);
  if (!target) return undefined;
  const command = joinWords(words);
  const path = target.path && shortPath(target.path);
  return target.kind === 'list'
    ? { kind: 'list', command, path }
    : { kind: 'search', command, query: target.query, path };
}

export function within(folder: string, path: string): string {
  if (folder === '' || /^(?:[/\\~]|[a-zA-Z]:[/\\])/.test(path)) return path;
  return folder.endsWith('/') ? folder + path : `${folder}/${path}`;
}

/** The one file that the command prints. */
export function fileRead([program, ...args]: readonly string[]): string | undefined {
  switch (program) {
    case 'cat':
    case 'more':
      return only(operandsOf(args));
    case 'bat':
    case 'batcat':
      return only(operandsOf(args, '--theme --language --style --terminal-width --tabs --line-range --map-syntax'));
    case 'less':
      return only(operandsOf(args, '-p -P -x -y -z -j --pattern --prompt --tabs --shift --jump-target'));
    case 'head':
      return excerptFile(args, /^\d*$/);
    case 'tail':
      return excerptFile(args, /^\+?\d+$/);
    case 'nl':
      return operandsOf(args, '-s -w -v -i -b')[0];
    case 'sed':
      return rangeFile(args);
    case 'awk':
      return operandsOf(args, AWK_VALUED)[1];
    default:
      return undefined;
  }
}

type Lookup = { kind: 'list'; path?: string } | { kind: 'search'; query?: string; path?: string };

const RG_VALUED = '-g --glob --iglob -t --type --type-add --type-not -m --max-count -A -B -C --context --max-depth';
const GREP_PATTERN = '-e --regexp -f --file';
const GREP_VALUED = `${GREP_PATTERN} -m -A -B -C --max-count --after-context --before-context --context`;
const PYTHON_WALK = /os\.(?:walk|listdir|scandir)|glob\.i?glob|pathlib\.Path|\.rglob\(/;

function lookup([program = '', ...args]: readonly string[]): Lookup | undefined {
  switch (program) {
    case 'ls':
      return list(args, '-I -w --block-size --format --time-style --color --quoting-style');
    case 'eza':
    case 'exa':
      return list(args, '-I --ignore-glob --color --sort --time-style --time');
    case 'tree':
      return list(args, '-L -P -I --charset --filelimit --sort');
    case 'du':
      return list(args, '-d --max-depth -B --block-size --exclude --time-style');
    case 'rg':
    case 'rga':
    case 'ripgrep-all':
      return rg(searchOperands(args, RG_VALUED), args.includes('--files'));
    case 'grep':
    case 'egrep':
    case 'fgrep':
      return grep(args);
    case 'ag':
    case 'ack':
    case 'pt':
      return search(searchOperands(args, '-G -g --file-search-regex --ignore-dir --ignore-file --path-to-ignore'));
    case 'git':
      if (args[0] === 'grep') return grep(args.slice(1));
      return args[0] === 'ls-files' ? list(args.slice(1), '--exclude --exclude-from --pathspec-from-file') : undefined;
    case 'fd':
      return fd(searchOperands(args, '-t --type -e --extension -E --exclude --search-path'));
    case 'find':
      return find(args);
    default:
      return isPython(program) && PYTHON_WALK.test(valuesOf(args, '-c')[0] ?? '') ? { kind: 'list' } : undefined;
  }
}

export function isPython(program: string): boolean {
  return /^python(?:[23](?:\..*)?)?$/.test(program);
}

function list(args: readonly string[], valued: string): Lookup {
  return { kind: 'list', path: operandsOf(args, valued)[0] };
}

function search([query, path]: readonly string[]): Lookup {
  return { kind: 'search', query, path };
}

/** Here Codex passes over whatever begins with a dash, even after `--`. */
function searchOperands(args: readonly string[], valued: string): string[] {
  return operandsOf(args, valued).filter((operand) => !operand.startsWith('-'));
}

function rg(operands: readonly string[], listsFiles: boolean): Lookup {
  return listsFiles ? { kind: 'list', path: operands[0] } : search(operands);
}

function grep(args: readonly string[]): Lookup {
  return search([...valuesOf(args, GREP_PATTERN).slice(0, 1), ...operandsOf(args, GREP_VALUED)]);
}

function fd(operands: readonly string[]): Lookup {
  const [first] = operands;
  const isPlace = first === undefined || (operands.length === 1 && /^\.\.?$|[/\\]/.test(first));
  return isPlace ? { kind: 'list', path: first } : search(operands);
}

function find(args: readonly string[]): Lookup {
  const [query] = valuesOf(args, '-name -iname -path -regex');
  const path = args.find((arg) => !/^-|^[!()]$/.test(arg));
  return query === undefined ? { kind: 'list', path } : { kind: 'search', query, path };
}

/** The file in `head FILE`, `head -n N FILE` or `head -nN FILE`. */
function excerptFile(args: readonly string[], count: RegExp): string | undefined {
  const [first = '', second = ''] = args;
  if (!first.startsWith('-')) return only(args);
  const isCounted = first.startsWith('-n') && count.test(first === '-n' ? second : first.slice(2));
  return isCounted ? operandsOf(args, '-n')[0] : undefined;
}

/** The file in `sed -n 1,20p FILE`. */
function rangeFile(args: readonly string[]): string | undefined {
  const isRange = (arg: string): boolean => /^\d+(?:,\d+)?p$/.test(arg);
  if (!args.includes('-n') || !args.some(isRange)) return undefined;
  const [first, second] = operandsOf(args, SED_VALUED);
  return first !== undefined && isRange(first) ? second : first;
}

function only(operands: readonly string[]): string | undefined {
  return operands.length === 1 ? operands[0] : undefined;
}

const UNTELLING_NAMES = ['', 'src', 'build', 'dist', 'node_modules'];

/** The last part of a path that says something: `web/src/` is `web`. */
function shortPath(path: string): string {
  const parts = path.split(/[/\\]/);
  const trimmed = parts.slice(0, parts.findLastIndex(Boolean) + 1);
  return trimmed.findLast((part) => !UNTELLING_NAMES.includes(part)) ?? trimmed.join('/');
}
