import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { copyText } from '../../src/system/clipboard.js';
import { pasteImage } from '../../src/system/clipboard-image.js';
import { scratchFolder } from './scratch.js';

const SAVE = 'cat > "$0.got"';
const OSC_52 = '\x1b]52;c;aMOp\x07';

function tmux(setting: string, info = ''): string {
  return `case $1 in show-options) echo ${setting};; info) echo "${info}";; *) ${SAVE};; esac`;
}

test.each([
  ['the first tool that works', { DISPLAY: ':9' }, { xclip: 'exit 1', xsel: SAVE }, { xsel: 'hé' }],
  ['PowerShell on WSL', { WSL_DISTRO_NAME: 'Debian' }, { 'powershell.exe': SAVE }, { 'powershell.exe': 'hé' }],
  ['the terminal without a tool', { DISPLAY: ':9' }, {}, { terminal: OSC_52 }],
  ['the terminal over SSH', { DISPLAY: ':9', SSH_TTY: 'pts' }, { xclip: SAVE }, { terminal: OSC_52 }],
  ['tmux inside it', { TMUX: 'on', SSH_TTY: 'pts' }, { tmux: tmux('on') }, { tmux: 'hé' }],
  [
    'the terminal if tmux would keep it',
    { TMUX: 'on' },
    { tmux: tmux('off') },
    { terminal: `\x1bPtmux;\x1b${OSC_52}\x1b\\` },
  ],
  [
    'the terminal if tmux cannot pass it on',
    { TMUX: 'on' },
    { tmux: tmux('on', 'Ms: [missing]') },
    { terminal: expect.stringContaining(OSC_52) },
  ],
])('text goes to %s', async (_, env, programs, expected) => {
  const folder = scratchFolder(programs);
  const got: Record<string, string> = {};
  await copyText('hé', {
    env: { ...env, PATH: folder },
    writeToTerminal: (terminal) => Object.assign(got, { terminal }),
  });
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.got'))) {
    got[path.basename(name, '.got')] = readFileSync(path.join(folder, name), 'utf8');
  }
  expect(got).toEqual(expected);
});

test('too much for the terminal is refused', async () => {
  const access = { env: { SSH_TTY: 'pts' }, writeToTerminal: () => expect.unreachable() };
  await expect(copyText('é'.repeat(50_001), access)).rejects.toThrow('100002 bytes');
});

test("the clipboard's image is saved byte for byte, and anything else is refused", async () => {
  const PATH = scratchFolder({ 'wl-paste': 'echo text', xclip: "printf '\\211PNG\\r\\n'" });
  await expect(pasteImage({ PATH, WAYLAND_DISPLAY: 'w' })).rejects.toThrow('no image came from the clipboard');
  const file = await pasteImage({ PATH, WAYLAND_DISPLAY: 'w', DISPLAY: ':9' });
  expect(readFileSync(file, 'latin1')).toBe('\x89PNG\r\n');
  rmSync(path.dirname(file), { recursive: true });
});
