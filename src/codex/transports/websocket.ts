import { once } from 'node:events';
import { connect } from 'node:net';
import WebSocket from 'ws';
import { gathering } from './gather.js';
import type { Transport } from './transport.js';

/** A Unix socket's path, or a `ws://` or `wss://` address with the token that it wants. */
export type SocketAddress = { readonly path: string } | { readonly url: string; readonly token?: string };

const HANDSHAKE_TIMEOUT_MS = 10_000;
const MAX_MESSAGE_BYTES = 128 * 2 ** 20;
/** Codex closes the connection on a frame of more than 16 MB. */
const MAX_FRAME_BYTES = 8 * 2 ** 20;
/** So that pausing the socket lets this process sleep. */
const NO_READING_AHEAD = { readableHighWaterMark: 1 };
const PING_INTERVAL_MS = 15_000;

/** Resolves once the server has accepted the connection. */
export async function openWebSocket(address: SocketAddress): Promise<Transport> {
  const options = { perMessageDeflate: false, maxPayload: MAX_MESSAGE_BYTES, handshakeTimeout: HANDSHAKE_TIMEOUT_MS };
  const socket =
    'path' in address
      ? new WebSocket('ws://localhost/', {
          ...options,
          createConnection: () => connect({ path: address.path, ...NO_READING_AHEAD }),
        })
      : new WebSocket(address.url, { ...options, headers: bearer(address.token) });
  await once(socket, 'open');
  let fault = '';
  socket.on('error', (error) => {
    fault = ` (${error.message})`;
  });
  if ('url' in address) closeWhenSilent(socket);
  const transport: Transport = {
    listen(listener) {
      socket.on('message', (data) => listener.message(data.toString()));
      socket.on('close', () => listener.closed(new Error(`The connection to Codex was lost${fault}.`)));
    },
    send(text) {
      const bytes = Buffer.from(text);
      for (let start = 0; start < bytes.length; start += MAX_FRAME_BYTES) {
        const end = start + MAX_FRAME_BYTES;
        socket.send(bytes.subarray(start, end), { binary: false, fin: end >= bytes.length });
      }
    },
    close: () => socket.close(),
  };
  return gathering(transport, socket);
}

function bearer(token: string | undefined): Record<string, string> {
  return token === undefined ? {} : { Authorization: `Bearer ${token}` };
}

/** A network can drop a connection without closing it. */
function closeWhenSilent(socket: WebSocket): void {
  let hasAnswered = true;
  const noteAnswer = (): void => {
    hasAnswered = true;
  };
  const timer = setInterval(() => {
    if (!hasAnswered) socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, PING_INTERVAL_MS).unref();
  socket.on('pong', noteAnswer).on('message', noteAnswer);
  socket.on('close', () => clearInterval(timer));
}
