import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** An MCP server on loopback that lists its one tool only after an OAuth login, which it grants to anyone. */
export async function startOauthMcpServer(): Promise<{ url: string; close(): void }> {
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', origin);
    const body = await text(request);
    const send = (reply: object): void =>
      void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
    if (pathname.startsWith('/.well-known/oauth-authorization-server')) {
      return send({
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      });
    }
    if (pathname.startsWith('/.well-known/oauth-protected-resource'))
      return send({ resource: `${origin}/mcp`, authorization_servers: [origin] });
    if (pathname === '/register') return send({ ...JSON.parse(body), client_id: 'client' });
    if (pathname === '/token') return send({ access_token: 'granted', token_type: 'Bearer', expires_in: 3600 });
    if (pathname === '/authorize') {
      const location = `${searchParams.get('redirect_uri')}?code=code&state=${searchParams.get('state')}`;
      return void response.writeHead(302, { location }).end();
    }
    if (pathname !== '/mcp') return void response.writeHead(404).end();
    if (request.headers.authorization !== 'Bearer granted')
      return void response
        .writeHead(401, {
          'www-authenticate': `Bearer resource_metadata="${origin}/.well-known/oauth-protected-resource"`,
        })
        .end();
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return void response.writeHead(202).end();
    const greeting = {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'wiki', version: '1' },
    };
    const tools = [{ name: 'private_search', inputSchema: { type: 'object' } }];
    send({ jsonrpc: '2.0', id, result: method === 'initialize' ? greeting : { tools } });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url: `${origin}/mcp`, close: () => server.close().closeAllConnections() };
}
