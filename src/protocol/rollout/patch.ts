import { maybeText, reader, text } from '../fields.js';
import type { FileChange } from '../items.js';

const readChange = reader({ type: text, content: maybeText, unified_diff: maybeText, move_path: maybeText });
const KINDS = ['add', 'delete', 'update'] as const;

/** The changes that Codex recorded, by path. Early releases nest each under its kind. */
export function recordedChanges(changes: Readonly<Record<string, unknown>>): FileChange[] {
  return Object.entries(changes).map(([path, raw]) => {
    const [key, nested] = Object.entries(raw ?? {})[0] ?? [];
    const nestedKind = KINDS.find((kind) => kind === key);
    const { type, content, unified_diff, move_path } = readChange(nestedKind ? nested : raw);
    const kind = nestedKind ?? KINDS.find((each) => each === type) ?? 'update';
    return { kind, path, movedTo: move_path, diff: unified_diff ?? content };
  });
}

/** The changes that the model asked for, in `apply_patch`'s own format. It has no line numbers, nor a deleted text. */
export function requestedChanges(patch: string): FileChange[] {
  const sections = patch.replaceAll('\r\n', '\n').split(/^\*\*\* (?=(?:Add|Delete|Update) File: )/m);
  return sections.slice(1).map((section) => {
    const [title = '', ...rest] = section
      .split(/^\*\*\* End Patch/m, 1)
      .join('')
      .trimEnd()
      .split('\n');
    const path = title.slice(title.indexOf(':') + 1).trim();
    const body = rest.filter((line) => !line.startsWith('*** '));
    if (title.startsWith('Delete')) return { kind: 'delete', path };
    if (title.startsWith('Add')) return { kind: 'add', path, diff: body.map((line) => `${line.slice(1)}\n`).join('') };
    const hunks = body.map((line) => (line.startsWith('@@') ? '@@\n' : `${line || ' '}\n`)).join('');
    const movedTo = /^\*\*\* Move to: (.+)/.exec(rest[0] ?? '')?.[1];
    return { kind: 'update', path, movedTo, diff: hunks === '' || hunks.startsWith('@@') ? hunks : `@@\n${hunks}` };
  });
}

/** The patch in a command that is nothing but `apply_patch`, which Codex applies itself. */
export function patchIn(command: string | readonly string[]): string | undefined {
  const script =
    typeof command === 'string'
      ? command
      : /^apply_?patch$/.test(command[0] ?? '')
        ? command.join(' ')
        : command.at(-1);
  return script &&
    /^apply_?patch\s/.test(script) &&
    /\*\*\* End Patch\s+\w*\s*$|\*\*\* End Patch$/.test(script.slice(-100))
    ? script
    : undefined;
}
