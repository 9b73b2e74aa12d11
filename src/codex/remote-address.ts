import path from 'node:path';
import { UserError } from '../errors.js';
import { daemonSocket } from './choose-server.js';
import type { SocketAddress } from './transports/websocket.js';

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** What `--remote` names, with its token. */
export function remoteAddress(address: string, tokenVariable: string | undefined): SocketAddress {
  if (address.startsWith('unix://')) {
    if (tokenVariable) throw new UserError('--remote-auth-token-env does not apply to a unix:// address.');
    const file = address.slice('unix://'.length);
    return { path: file === '' ? daemonSocket() : path.resolve(file) };
  }
  if (!/^wss?:\/\//.test(address) || !URL.canParse(address)) {
    throw new UserError('--remote takes ws://HOST:PORT, wss://HOST:PORT, unix:// or unix://PATH.');
  }
  if (tokenVariable === undefined) return { url: address };
  const token = process.env[tokenVariable]?.trim();
  if (!token) throw new UserError(`--remote-auth-token-env names ${tokenVariable}, which is not set.`);
  const { protocol, hostname } = new URL(address);
  if (protocol === 'ws:' && !LOOPBACK.test(hostname)) {
    throw new UserError('A token would cross the network unencrypted. Use a wss:// address, or a tunnel to loopback.');
  }
  return { url: address, token };
}

/** An address is shown on screen, and may hold a password or a signed query. */
export function withoutSecrets(address: string): string {
  return address.startsWith('unix://') ? address : new URL(address).origin;
}
