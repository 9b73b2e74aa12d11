import { BLANK, BOLD, DIM, type Line, MAGENTA, RED, span } from '../../text/line.js';
import { nextNotification } from '../../workspace/next-notification.js';
import { waitForBrowser } from './browser-login.js';
import type { CommandContext } from './context.js';

const AUTH = new Map([
  ['unknown', 'Unknown'],
  ['unsupported', 'Unsupported'],
  ['notLoggedIn', 'Not logged in'],
  ['bearerToken', 'Bearer token'],
  ['oAuth', 'OAuth'],
]);

/** Codex's errors name its own types, at a length of several rows. */
const RUST_TYPE = / \[\w+::\S+\]/g;

/** A server can take long to start, so nothing waits for this. */
export function manageMcpServers(context: CommandContext, argument: string): void {
  const name = /^login\s+(.+)/.exec(argument)?.[1];
  context.thread.inBackground(
    name ? logInToServer(context, name) : context.waitFor('Loading MCP servers', listServers(context, argument !== '')),
  );
}

/** Codex cannot call this login off, so it may still succeed after its dialog has been closed. */
async function logInToServer(context: CommandContext, name: string): Promise<void> {
  const { thread, workspace, waitFor } = context;
  const { authorizationUrl: address } = await waitFor(
    `Contacting ${name}`,
    thread.request('mcpServer/oauth/login', { name }),
  );
  const ended = nextNotification(workspace, 'mcpServer/oauthLogin/completed', (each) => each.name === name);
  const page = { title: `Log in to the MCP server ${name}`, address, leave: 'close' };
  const { success, error } = (await waitForBrowser(context, page, ended)) ?? (await ended);
  if (!success) return thread.notify('error', `Could not log in to ${name}: ${error ?? 'Codex gave no reason.'}`);
  await workspace.client.request('config/mcpServer/reload', {});
  thread.notify('info', `Logged in to the MCP server ${name}.`);
}

async function listServers({ thread, workspace }: CommandContext, verbose: boolean): Promise<void> {
  const servers = await workspace.client.list('mcpServerStatus/list', {
    threadId: thread.id,
    detail: verbose ? 'full' : 'toolsAndAuthOnly',
  });
  const body = servers.flatMap(({ name, authStatus, tools, toolsError, resources }): Line[] => [
    BLANK,
    [span(`  • ${name}`)],
    [
      span(`    • Auth: ${AUTH.get(authStatus) ?? authStatus}`),
      span(authStatus === 'notLoggedIn' ? ` (/mcp login ${name})` : '', DIM),
    ],
    namesLine('Tools', Object.keys(tools)),
    ...(verbose
      ? [
          namesLine(
            'Resources',
            resources.map(({ uri }) => uri),
          ),
        ]
      : []),
    ...(toolsError ? [[span(`    • ${toolsError.replace(RUST_TYPE, '')}`, RED)]] : []),
  ]);
  const none = [
    BLANK,
    [span('  • No MCP servers configured.', { italic: true })],
    [span('    Add one with `codex mcp add`.', DIM)],
  ];
  const title = [[span('/mcp', MAGENTA)], BLANK, [span('🔌  '), span('MCP Tools', BOLD)]];
  thread.add({ kind: 'report', lines: [...title, ...(servers.length > 0 ? body : none)] });
}

function namesLine(label: string, names: string[]): Line {
  return [span(`    • ${label}: ${names.sort().join(', ') || '(none)'}`)];
}
