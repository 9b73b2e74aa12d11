import { mkdtemp, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../errors.js';
import { hasPowerShell, TOOL_TIMEOUT_MS, type Tool } from './clipboard.js';
import { runProgram } from './run-program.js';

interface Reader {
  readonly tool: Tool;
  /** How the tool writes the PNG's bytes, when not as they are. */
  readonly decode?: (output: string) => Buffer;
}

const PNG_SIGNATURE = Buffer.from('\x89PNG', 'latin1');
const GET_IMAGE =
  '$png = New-Object IO.MemoryStream; (Get-Clipboard -Format Image).Save($png, [Drawing.Imaging.ImageFormat]::Png); [Convert]::ToBase64String($png.ToArray())';

/** Saves the clipboard's image in a private temporary folder, and gives its path. */
export async function pasteImage(env: NodeJS.ProcessEnv): Promise<string> {
  const readers = readersFor(env);
  for (const {
    tool: [program, ...args],
    decode,
  } of readers) {
    const options = {
      env,
      stdin: 'ignore',
      encoding: 'buffer',
      stripFinalNewline: false,
      timeout: TOOL_TIMEOUT_MS,
    } as const;
    const result = await runProgram(program, args, options);
    if (!result || result.failed) continue;
    const { stdout } = result;
    const png = decode ? decode(Buffer.from(stdout).toString()) : stdout;
    if (!PNG_SIGNATURE.equals(png.subarray(0, PNG_SIGNATURE.length))) continue;
    const file = path.join(await mkdtemp(path.join(os.tmpdir(), 'codex-ink-')), 'clipboard.png');
    await writeFile(file, png, { mode: 0o600 });
    return file;
  }
  const tried = readers.map(({ tool }) => tool[0]).join(', ');
  const reason = tried ? `no image came from the clipboard (tried ${tried})` : 'this machine has no clipboard';
  throw new UserError(`Failed to paste image: ${reason}. Paste the image's path instead.`);
}

function readersFor(env: NodeJS.ProcessEnv): Reader[] {
  const readers: Reader[] = [];
  if (process.platform === 'darwin') {
    const decode = (output: string): Buffer => Buffer.from(output.replace('«data PNGf', ''), 'hex');
    readers.push({ tool: ['osascript', '-e', 'the clipboard as «class PNGf»'], decode });
  }
  if (env.WAYLAND_DISPLAY) readers.push({ tool: ['wl-paste', '--type', 'image/png'] });
  if (env.DISPLAY) readers.push({ tool: ['xclip', '-selection', 'clipboard', '-target', 'image/png', '-out'] });
  if (hasPowerShell(env)) {
    const decode = (output: string): Buffer => Buffer.from(output, 'base64');
    readers.push({ tool: ['powershell.exe', '-NoProfile', '-Command', GET_IMAGE], decode });
  }
  return readers;
}
