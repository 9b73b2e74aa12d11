import { UserError } from '../errors.js';
import { runProgram } from './run-program.js';

export interface ClipboardAccess {
  readonly env: NodeJS.ProcessEnv;
  readonly writeToTerminal: (sequence: string) => void;
}

export type Tool = readonly [program: string, ...args: string[]];

export const TOOL_TIMEOUT_MS = 5000;
const MAX_OSC_52_BYTES = 100_000;
const SET_CLIPBOARD =
  '[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard -Value ([Console]::In.ReadToEnd())';

/** Tries the system's clipboard (never over SSH, where it is the wrong machine's), then tmux, then the terminal. */
export async function copyText(text: string, { env, writeToTerminal }: ClipboardAccess): Promise<void> {
  const isRemote = env.SSH_TTY || env.SSH_CONNECTION;
  for (const tool of isRemote ? [] : nativeTools(env)) if (await feed(tool, text, env)) return;
  const isInTmux = env.TMUX || env.TMUX_PANE;
  if (isInTmux && (await tmuxForwardsClipboard(env)) && (await feed(['tmux', 'load-buffer', '-w', '-'], text, env)))
    return;
  const bytes = Buffer.from(text);
  if (bytes.length > MAX_OSC_52_BYTES) {
    throw new UserError(`${bytes.length} bytes is more than the ${MAX_OSC_52_BYTES} that a terminal takes (OSC 52)`);
  }
  const sequence = `\x1b]52;c;${bytes.toString('base64')}\x07`;
  writeToTerminal(isInTmux ? `\x1bPtmux;\x1b${sequence}\x1b\\` : sequence);
}

export function hasPowerShell(env: NodeJS.ProcessEnv): boolean {
  return process.platform === 'win32' || Boolean(env.WSL_DISTRO_NAME || env.WSL_INTEROP);
}

function nativeTools(env: NodeJS.ProcessEnv): Tool[] {
  const tools: Tool[] = [];
  if (process.platform === 'darwin') tools.push(['env', 'LC_ALL=en_US.UTF-8', 'pbcopy']);
  if (env.WAYLAND_DISPLAY) tools.push(['wl-copy']);
  if (env.DISPLAY) tools.push(['xclip', '-selection', 'clipboard'], ['xsel', '--clipboard', '--input']);
  if (hasPowerShell(env)) tools.push(['powershell.exe', '-NoProfile', '-Command', SET_CLIPBOARD]);
  return tools;
}

/** Output is not piped: these tools leave a child behind to own the selection, and it would hold a pipe open. */
async function feed([program, ...args]: Tool, input: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const options = { env, input, stdout: 'ignore', stderr: 'ignore', timeout: TOOL_TIMEOUT_MS } as const;
  return (await runProgram(program, args, options))?.failed === false;
}

async function tmuxForwardsClipboard(env: NodeJS.ProcessEnv): Promise<boolean> {
  const options = { env, stdin: 'ignore', timeout: TOOL_TIMEOUT_MS } as const;
  const setting = await runProgram('tmux', ['show-options', '-gv', 'set-clipboard'], options);
  if (!setting || setting.failed || setting.stdout.trim() === 'off') return false;
  return !(await runProgram('tmux', ['info'], options))?.stdout.includes('Ms: [missing]');
}
