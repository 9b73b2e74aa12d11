import { list, maybeText, reader, table, text } from '../../protocol/fields.js';
import { BLANK, BOLD, DIM, type Line, MAGENTA, RED, span } from '../../text/line.js';
import type { Chat } from '../chat.js';
import { pages } from '../server/pages.js';

const AUTH = new Map([
  ['unsupported', 'Unsupported'],
  ['notLoggedIn', 'Not logged in'],
  ['bearerToken', 'Bearer token'],
  ['oAuth', 'OAuth'],
]);

const readServer = reader({ name: text, authStatus: text, tools: table, toolsError: maybeText, resources: list });
const readResource = reader({ uri: text });

export async function showMcpServers(chat: Chat, verbose: string): Promise<void> {
  const params = { threadId: chat.threadId, detail: verbose ? 'full' : 'toolsAndAuthOnly' };
  const servers: ReturnType<typeof readServer>[] = [];
  for await (const page of pages(chat, 'mcpServerStatus/list', params)) servers.push(...page.map(readServer));
  const body = servers.flatMap(({ name, authStatus, tools, toolsError, resources }): Line[] => [
    BLANK,
    [span(`  • ${name}`)],
    [span(`    • Auth: ${AUTH.get(authStatus) ?? authStatus}`)],
    namesLine('Tools', Object.keys(tools)),
    ...(verbose
      ? [
          namesLine(
            'Resources',
            resources.map((resource) => readResource(resource).uri),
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
  chat.app.add({ kind: 'report', lines: [...title, ...(servers.length > 0 ? body : none)] });
}

function namesLine(label: string, names: string[]): Line {
  return [span(`    • ${label}: ${names.sort().join(', ') || '(none)'}`)];
}
