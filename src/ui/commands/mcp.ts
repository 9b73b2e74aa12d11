import { BLANK, BOLD, DIM, type Line, MAGENTA, RED, span } from '../../text/line.js';
import type { CommandContext } from './context.js';

const AUTH = new Map([
  ['unsupported', 'Unsupported'],
  ['notLoggedIn', 'Not logged in'],
  ['bearerToken', 'Bearer token'],
  ['oAuth', 'OAuth'],
]);

/** A server can take long to start, so nothing waits for this. */
export function showMcpServers(context: CommandContext, verbose: string): void {
  context.thread.inBackground(context.waitFor('Loading MCP servers', listServers(context, verbose !== '')));
}

async function listServers({ thread, workspace }: CommandContext, verbose: boolean): Promise<void> {
  const servers = await workspace.client.list('mcpServerStatus/list', {
    threadId: thread.id,
    detail: verbose ? 'full' : 'toolsAndAuthOnly',
  });
  const body = servers.flatMap(({ name, authStatus, tools, toolsError, resources }): Line[] => [
    BLANK,
    [span(`  • ${name}`)],
    [span(`    • Auth: ${AUTH.get(authStatus) ?? authStatus}`)],
    namesLine('Tools', Object.keys(tools)),
    ...(verbose
      ? [
          namesLine(
            'Resources',
            resources.map(({ uri }) => uri),
          ),
        ]
      : []),
    ...(toolsError ? [[span(`    • ${toolsError}`, RED)]] : []),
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
