import { splitWords } from '../shell/words.js';
import { mayWrite } from '../shell/writes.js';

/** What a command's text tells of it. With neither, it only looks. */
export interface Effects {
  /** It asks for files to be written, as `sed -i`, `rm` and `>` do. */
  readonly writes: boolean;
  /** It runs a program that may do anything, such as a test suite. */
  readonly runsProgram: boolean;
}

const LONGEST_READ = 20_000;
const WRITES: Effects = { writes: true, runsProgram: false };
const LOOKS: Effects = { writes: false, runsProgram: false };
const UNKNOWN: Effects = { writes: false, runsProgram: true };

const PIECE = /'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\d?>&[\d-]|&?>>?\|? *[^\s;&|()<>]*|[;&|\n()`]|[^'"\\;&|\n()`>]+/gs;
const HARMLESS_TARGET = /> *["']?\/(?:dev|tmp)\/|>&/;
const PRELUDE = /^(?:\w+=.*|sudo|env|time|nohup|command|exec|if|then|else|elif|while|until|do|!|\{)$/s;
const LOOKERS =
  words(`cat head tail nl wc ls tree du df stat file find fd grep egrep rg sed awk cut tr sort uniq tee xargs jq
  diff cmp echo printf pwd cd which type date sleep seq true false exit test [ [[ ps id whoami uname printenv basename
  dirname realpath readlink less bat column export set for done fi } Get-Content Get-ChildItem Select-String`);
const WRITERS =
  words(`rm mv cp ln touch mkdir rmdir chmod chown truncate dd install patch apply_patch rsync tar unzip wget
  black rustfmt Set-Content Add-Content Out-File New-Item Remove-Item Move-Item Copy-Item`);
const WRITING_ARGUMENTS =
  /^(?:(?:npm|pnpm|yarn|bun|pip3?|uv|cargo|go|ruff) (?:run )?(?:i|install|add|remove|uninstall|update|fmt|format)\b(?!.*check)|perl -\w*i|curl.* -[oO]\b)| (?:--write|--fix|--in-place)\b/;
/** The rest of git's commands leave the working tree as it is. */
const WRITING_GIT = words(
  'am apply checkout cherry-pick clean clone merge mv pull rebase reset restore revert rm stash submodule switch',
);

/** A rough reading that runs nothing. What it does not recognise counts as a program. */
export function effectsOf(command: string): Effects {
  const script = withoutHereDocuments(command.slice(0, LONGEST_READ));
  const commands = [''];
  let redirects = false;
  for (const piece of script.match(PIECE) ?? []) {
    if (/^[\d&]?>/.test(piece)) redirects ||= !HARMLESS_TARGET.test(piece);
    else if (/^[;&|\n()`]$/.test(piece)) commands.push('');
    else commands[commands.length - 1] += piece;
  }
  const parts = commands.map(partEffects);
  return {
    writes: redirects || parts.some(({ writes }) => writes),
    runsProgram: command.length > LONGEST_READ || parts.some(({ runsProgram }) => runsProgram),
  };
}

function partEffects(part: string): Effects {
  const all = splitWords(part);
  if (!all || /\$\(|`/.test(part.replace(/'[^']*'/g, ''))) return UNKNOWN;
  const start = all.findIndex((word) => !PRELUDE.test(word));
  if (start === -1) return LOOKS;
  const [path = '', ...args] = all.slice(start);
  const program = path.replace(/^\/(?:usr\/)?bin\//, '');
  if (program === 'git') return args.some((arg) => WRITING_GIT.has(arg)) ? WRITES : LOOKS;
  if (LOOKERS.has(program)) return mayWrite([program, ...args]) ? WRITES : LOOKS;
  return WRITERS.has(program) || WRITING_ARGUMENTS.test([program, ...args].join(' ')) ? WRITES : UNKNOWN;
}

function withoutHereDocuments(script: string): string {
  let end: string | undefined;
  const lines = script.split('\n').filter((line) => {
    const isCode = end === undefined;
    if (isCode) end = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/.exec(line)?.[1];
    else if (line.trim() === end) end = undefined;
    return isCode;
  });
  return lines.join('\n');
}

function words(list: string): Set<string> {
  return new Set(list.split(/\s+/));
}
