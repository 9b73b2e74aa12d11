// Writes docs/keys.md from the keymap table: npx tsx scripts/keys-doc.ts
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { DEFAULT_ENTRIES, type KeyContext } from '../src/input/keymap.js';

export const KEYS_PAGE = fileURLToPath(new URL('../docs/keys.md', import.meta.url));

const TITLES: Record<KeyContext, string> = {
  global: 'Anywhere',
  chat: 'In a session',
  composer: 'The composer',
  empty_composer: 'While the composer is empty',
  editor: 'Editing',
  pager: 'The transcript',
  viewer: 'Watching and replaying',
  list: 'Lists',
  approval: 'Approvals',
  vim_normal: 'Vim: Normal and visual modes',
  vim_operator: 'Vim: after an operator',
  vim_text_object: 'Vim: text objects',
};

const FIXED_KEYS = [
  ['Key', 'Does'],
  ['`/` at the start', 'Lists commands. Tab completes one and Enter runs it'],
  ['`!` at the start', 'Shell mode: runs the line yourself. Backspace or Esc leaves it once it is empty'],
  ['`@`, `$`', 'Completes a file or a skill. An image file is attached'],
  ['`esc`', "Closes a popup, cancels a search or leaves Vim's Insert mode before it does anything else"],
  ['`esc` `esc`', 'When idle, edits an earlier message'],
  ['`ctrl-c`', 'Closes a popup, clears the draft into history, interrupts, or quits: the first that applies'],
  ['`ctrl-d`', 'Quits when the draft is empty'],
  ['`ctrl-v`', "Attaches the clipboard's image. Linux needs `wl-paste` or `xclip`"],
  ['`ctrl-z`', 'Suspends'],
  ['`shift-tab`', 'Switches between Default and Plan mode'],
];

const INTRODUCTION = `# Keys

<!-- Written by scripts/keys-doc.ts from the keymap table. -->

Press \`?\` in an empty composer for the common ones.

## Fixed keys

${table(FIXED_KEYS)}

A paste of more than 1,000 characters shows as \`[Pasted Content N chars]\` and is sent in full; so does a history entry or
an edited draft of more than 20,000. A paste over 10 MB is refused. Dropping image files on the terminal, or pasting their
paths, attaches them.

\`/vim\` turns on Vim mode, in Normal mode. Each new draft starts in Insert mode. Counts work with motions, operators, puts and inserts. There is one register, shared with
\`ctrl-y\`, and there are no marks, macros or searches.

## Remapping

Keys are set in Codex's \`config.toml\`, by context and action. A value replaces the defaults, \`[]\` unbinds the action, and
hints show the first key.

\`\`\`toml
[tui.keymap.global]        # shared with Codex
open_transcript = ["f2", "ctrl-t"]

[tui.ink_keymap.pager]     # codex-ink only; wins over [tui.keymap]
next_failure = "e"
\`\`\`

- Codex 0.141.0 rejects the whole file if \`[tui.keymap]\` holds a name that it does not know. Set the actions marked † under
  \`[tui.ink_keymap]\`, which Codex ignores. On that release, do the same for the composer's undo and redo, \`open_agents\`, and Vim's finds, jumps, undo, redo, repeat,
  \`replace_char\`, \`substitute_line\`, \`delete_char_backward\` and \`paste_before\`.
- A key is \`ctrl-\`, \`alt-\` or \`shift-\` before one character, \`f1\` to \`f24\`, or one of \`enter tab backspace esc delete
  insert up down left right home end page-up page-down space minus\`. A capital is \`shift-a\`.
- Nothing under \`[tui.keymap]\` stops codex-ink from starting. It skips actions that it lacks, chords such as \`ctrl-x ctrl-y\`, and
  keys with \`cmd-\` or \`super-\`. An action that has only such keys keeps its defaults. If your key is another action's default,
  yours wins, and a fixed key cannot be taken; you get a warning of either.
- Under \`[tui.ink_keymap]\`, an unknown action, a bad key or a conflict is an error. The defaults of † actions always give way.
`;

export function keysPage(): string {
  const sections = Object.entries(TITLES).map(([context, title]) => {
    const rows = DEFAULT_ENTRIES.filter((entry) => entry.context === context).map(
      ({ keys, description, action, own }) => [
        keys.map(code).join(' ') || 'none',
        description,
        code(action) + (own ? ' †' : ''),
      ],
    );
    return `## ${title} (${code(context)})\n\n${table([['Keys', 'Does', 'Action'], ...rows])}\n`;
  });
  return [INTRODUCTION, ...sections].join('\n');
}

/** Padded as the formatter would pad it. */
function table([header = [], ...body]: readonly string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...body].map((row) => row[column]?.length ?? 0)));
  const rows = [header, widths.map((width) => '-'.repeat(width)), ...body];
  return rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`).join('\n');
}

function code(text: string): string {
  return text === '`' ? '`` ` ``' : `\`${text}\``;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(KEYS_PAGE, keysPage());
