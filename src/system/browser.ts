import { spawn } from 'node:child_process';
import { findProgram, withSafePath } from './programs.js';

const OPENERS: Partial<Record<NodeJS.Platform, readonly string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Opens a web address if the user is at this machine's desktop. It may fail unseen, so show the address as well. */
export function openBrowser(address: string, env: NodeJS.ProcessEnv): void {
  const hasDesktop = env.DISPLAY || env.WAYLAND_DISPLAY;
  const [name, ...args] = OPENERS[process.platform] ?? (hasDesktop ? ['xdg-open'] : []);
  const program = name && !env.SSH_CONNECTION && findProgram(name, env);
  if (!program) return;
  spawn(program, [...args, address], { env: withSafePath(env), stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
