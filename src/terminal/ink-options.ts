import { PassThrough, Writable } from 'node:stream';

/**
 * Options for an Ink instance that only reconciles and lays out. `Terminal` reads the keys and `Canvas` paints,
 * so Ink gets streams that lead nowhere. `debug` turns off its frame timer, as the store paces frames.
 */
export function layoutOnlyOptions(): {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
  debug: true;
  interactive: false;
  patchConsole: false;
  exitOnCtrlC: false;
  isScreenReaderEnabled: false;
} {
  const stdout = Object.assign(new Writable(), { columns: 1, rows: 1, write: () => true });
  return {
    stdin: new PassThrough() as unknown as NodeJS.ReadStream,
    stdout: stdout as unknown as NodeJS.WriteStream,
    debug: true,
    interactive: false,
    patchConsole: false,
    exitOnCtrlC: false,
    isScreenReaderEnabled: false,
  };
}
