import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import path from 'node:path';

export interface ChatgptOptions {
  /** Of the five-hour limit. */
  readonly usedPercent?: number;
  readonly loggedIn?: boolean;
  /** An administrator's requirements, as TOML. Codex asks for them on an Enterprise plan, which this sets. */
  readonly requirements?: string;
}

/** A stand-in for the ChatGPT backend on loopback, in front of the scripted model, with a made-up login. */
export interface Chatgpt {
  readonly url: string;
  /** What Codex needs to trust it, and to log in against it. */
  readonly env: Record<string, string>;
  /** Of the five-hour limit, from the next response on. */
  usedPercent: number;
  /** The model refuses the login, and it cannot be renewed, until the next one. */
  expireLogin(): void;
  /** Lets a device-code login succeed. */
  approveLogin(): void;
  close(): void;
}

const ACCOUNTS = {
  accounts: [{ id: 'acct', workspace_backend_origin: 'NO_CONSTRAINT', account_routing_override: 'NO_CONSTRAINT' }],
  default_account_id: 'acct',
  account_ordering: ['acct'],
};

export async function startChatgpt(codexHome: string, modelUrl: string, options: ChatgptOptions): Promise<Chatgpt> {
  const { authority, ...identity } = makeCertificates(path.join(codexHome, 'test-certificates'));
  const resetAt = Math.floor(Date.now() / 1000) + 3600;
  const tokens = tokensFor(options.requirements ? 'enterprise' : 'plus');
  let isApproved = false;
  let isExpired = false;

  const window = (used: number, seconds: number): object => ({
    used_percent: used,
    limit_window_seconds: seconds,
    reset_after_seconds: 3600,
    reset_at: resetAt,
  });
  const routes: Record<string, () => object | false> = {
    'accounts/check': () => ACCOUNTS,
    'wham/usage': () => ({
      plan_type: 'plus',
      rate_limit: {
        allowed: true,
        limit_reached: false,
        primary_window: window(chatgpt.usedPercent, 18_000),
        secondary_window: window(5, 604_800),
      },
    }),
    'deviceauth/usercode': () => ({ device_auth_id: 'device', user_code: 'TEST-CODE', interval: '1' }),
    'deviceauth/token': () => {
      if (isApproved) isExpired = false;
      return isApproved && { authorization_code: 'code', code_challenge: 'challenge', code_verifier: 'verifier' };
    },
    'profiles/me': () => ({
      stats: { lifetime_tokens: 2_500_000, daily_usage_buckets: [{ start_date: '2026-06-01', tokens: 42_000 }] },
    }),
    'oauth/revoke': () => ({}),
    'oauth/token': () => tokens,
    'config/bundle': () => ({
      requirements_toml: { enterprise_managed: [{ id: 'all', name: 'All', contents: options.requirements ?? '' }] },
    }),
  };

  function relayToModel(request: http.IncomingMessage, response: http.ServerResponse): void {
    const relayed = http.request(`${modelUrl}/v1/responses`, { method: 'POST' }, (reply) => {
      const limits = {
        'x-codex-primary-used-percent': chatgpt.usedPercent,
        'x-codex-primary-window-minutes': 300,
        'x-codex-primary-reset-at': resetAt,
      };
      reply.on('error', () => response.destroy());
      reply.pipe(response.writeHead(reply.statusCode ?? 502, { ...reply.headers, ...limits }));
    });
    // The model stops writing when Codex stops listening.
    response.on('close', () => relayed.destroy());
    request.pipe(relayed.on('error', () => response.end()));
  }

  const server = https.createServer(identity, (request, response) => {
    const [address = ''] = (request.url ?? '').split('?');
    if (isExpired && /\/(?:responses|oauth\/token)$/.test(address))
      return void response.writeHead(401).end('{"error":{"code":"refresh_token_expired","message":"Expired."}}');
    if (request.method === 'POST' && address.endsWith('/responses')) return relayToModel(request, response);
    const body = Object.entries(routes).find(([ending]) => address.endsWith(ending))?.[1]();
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' }).end(JSON.stringify(body || {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  if (options.loggedIn ?? true) {
    const login = { auth_mode: 'chatgpt', tokens, last_refresh: new Date() };
    fs.writeFileSync(path.join(codexHome, 'auth.json'), JSON.stringify(login));
  }
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const chatgpt: Chatgpt = {
    url,
    env: {
      CODEX_CA_CERTIFICATE: authority,
      SSL_CERT_FILE: authority,
      CODEX_APP_SERVER_LOGIN_ISSUER: url,
      CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${url}/oauth/token`,
      CODEX_REVOKE_TOKEN_URL_OVERRIDE: `${url}/oauth/revoke`,
    },
    usedPercent: options.usedPercent ?? 10,
    expireLogin() {
      isExpired = true;
    },
    approveLogin() {
      isApproved = true;
    },
    close: () => server.close().closeAllConnections(),
  };
  return chatgpt;
}

function tokensFor(plan: string): object {
  const auth = { chatgpt_plan_type: plan, chatgpt_account_id: 'acct', chatgpt_user_id: 'user' };
  const claims = { email: 'dev@example.invalid', exp: 4e9, 'https://api.openai.com/auth': auth };
  const token = [{ alg: 'none' }, claims, 'unsigned']
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return { id_token: token, access_token: token, refresh_token: 'made-up', account_id: 'acct' };
}

/** Codex wants HTTPS, and a certificate that a separate authority signed. */
function makeCertificates(folder: string): { authority: string; key: Buffer; cert: Buffer } {
  const request = 'openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2';
  const extensions = '-addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1';
  const script = `${request} -subj /CN=test -keyout ca.key -out ca.pem
    ${request} -subj /CN=127.0.0.1 -CA ca.pem -CAkey ca.key ${extensions} -keyout key.pem -out cert.pem`;
  fs.mkdirSync(folder, { recursive: true });
  execFileSync('sh', ['-ec', script], { cwd: folder, stdio: 'ignore' });
  const read = (name: string): Buffer => fs.readFileSync(path.join(folder, name));
  return { authority: path.join(folder, 'ca.pem'), key: read('key.pem'), cert: read('cert.pem') };
}
