import type { PrivateServer } from '../../processes/private-server.js';
import { createLineSplitter } from '../../run-files/json-lines.js';
import { gathering } from './gather.js';
import type { Transport } from './transport.js';

const STDERR_LINES_SHOWN = 5;

/** One message a line, over the pipes of a server that we started. */
export function stdioTransport(server: PrivateServer): Transport {
  // A write to a server that has died fails, and its exit says so better.
  server.stdin.on('error', () => {});
  const transport: Transport = {
    listen(listener) {
      const lines = createLineSplitter(listener.message, listener.messageTooLong);
      server.stdout.setEncoding('utf8').on('data', lines.push).resume();
      server.exited.then(({ exitCode, signal }) => {
        const stderr = server.stderrTail().split('\n').slice(-STDERR_LINES_SHOWN).join('\n');
        listener.closed(new Error(`Codex exited (${signal ?? `code ${exitCode}`})${stderr ? `:\n${stderr}` : '.'}`));
      }, listener.closed);
    },
    send: (text) => void server.stdin.write(`${text}\n`),
    // This lets Codex end its own children, which a signal would orphan.
    close: () => void server.stdin.end(),
  };
  return gathering(transport, server.stdout);
}
