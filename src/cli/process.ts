import { UserError } from '../errors.js';
import { EXIT_CODES } from './exit-code.js';

const WIND_DOWN_MS = 5000;

/** Takes over the signals that would end us at once. Windows sends SIGHUP when the console closes. */
export function onStopSignal(stop: () => void): void {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(name, () => {
      stop();
      forceExitSoon(EXIT_CODES.interrupted);
    });
  }
}

/** Winding down may wait on a reader that takes nothing more. */
export function forceExitSoon(exitCode: number): void {
  setTimeout(() => process.exit(exitCode), WIND_DOWN_MS).unref();
}

/** Ctrl+Z, where the terminal itself turns it into a signal: in a log, in `ask` and under an external editor. */
export function suspendCodexWithUs(): void {
  if (process.platform === 'win32') return;
  process.on('SIGTSTP', async () => (await import('../processes/suspend.js')).suspendJob());
}

/** Writes to stdout and waits until it is taken. False if the reader has gone. */
export function write(text: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) => {
      if (!error || ['EPIPE', 'EOF', 'EIO', 'ECONNRESET'].includes(error.code ?? '')) resolve(!error);
      else reject(new UserError(`Cannot write the output: ${error.message}`));
    });
  });
}

/** Whether stdout is a terminal that can be drawn on. */
export function hasScreen(): boolean {
  return process.stdout.isTTY && process.env.TERM !== 'dumb';
}
