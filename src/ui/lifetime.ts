import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', ...(process.platform === 'win32' ? [] : ['SIGQUIT' as const])] as const;

/** Every way that a screen can end, turned into one promise, so that there is one way to clean up. */
export class Lifetime {
  isOver = false;
  /** Gives the exit code of a signal, or nothing for an ordinary end. Rejects with whatever went wrong. */
  readonly ended: Promise<number | undefined>;
  private settle: (exitCode: number | undefined) => void = () => {};
  private reject: (error: unknown) => void = () => {};

  constructor() {
    this.ended = new Promise((resolve, reject) => {
      this.settle = resolve;
      this.reject = reject;
    });
    this.ended.catch(() => {});
    for (const signal of SIGNALS) process.on(signal, this.endBySignal);
    process.on('uncaughtException', this.fail);
  }

  end(exitCode?: number): void {
    this.isOver = true;
    this.settle(exitCode);
  }

  readonly endBySignal = (signal: NodeJS.Signals): void => this.end(128 + constants.signals[signal]);

  readonly fail = (error: unknown): void => {
    this.isOver = true;
    this.reject(error);
  };

  dispose(): void {
    for (const signal of SIGNALS) process.off(signal, this.endBySignal);
    process.off('uncaughtException', this.fail);
  }
}
