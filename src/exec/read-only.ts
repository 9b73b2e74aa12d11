import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { flagged } from '../processes/codex-process.js';
import { codexHome, findRollout, statRollout, threadIdOf } from '../run-files/rollouts.js';
import { readCodexConfig } from '../system/codex-config.js';
import type { TurnOptions } from './exec-process.js';

const SANDBOXED = [
  ...['--ask-for-approval', 'never', 'exec', '--sandbox', 'read-only'],
  ...['-c', 'project_doc_max_bytes=0'],
  // The flag above has no effect on `exec` in recent releases.
  ...['-c', 'approval_policy="never"'],
];

/** Each of these runs a program outside the sandbox, or can switch on something that does. */
const NOTHING_OUTSIDE_THE_SANDBOX = [
  '--ignore-rules',
  ...flagged('--disable', 'hooks', 'plugins', 'apps', 'memories', 'skill_mcp_dependency_install'),
  ...flagged('-c', 'notify=[]', 'approvals_reviewer="user"'),
  // A sub-agent's role can bring its own MCP servers. Codex has three kinds of sub-agent, each with its own switch.
  ...['--disable', 'multi_agent'],
  ...flagged('-c', 'features.enable_fanout=false', 'features.multi_agent_v2.max_concurrent_threads_per_session=1'),
];

/** The first arguments of a `codex exec` that can write nothing but Codex's own records. */
export async function readOnlyArguments(options: TurnOptions): Promise<string[]> {
  const resumes = options.resume !== undefined || options.last;
  const folder = path.resolve(options.cwd ?? (await folderOfThread(options.resume)) ?? '');
  return [
    ...SANDBOXED,
    ...NOTHING_OUTSIDE_THE_SANDBOX,
    ...withoutMcpServers(folder, options.ignoreUserConfig),
    // Left to itself, a resumed thread could load the MCP servers of a folder that was not looked at.
    ...(resumes ? ['--cd', folder] : []),
  ];
}

async function folderOfThread(idOrName: string | undefined): Promise<string | undefined> {
  const rollout = idOrName && findRollout(threadIdOf(idOrName) ?? '');
  const file = rollout && statRollout(rollout);
  if (!file) return undefined;
  const { cwd } = await (await import('../run-files/run-summary.js')).summarizeRun(file);
  return cwd !== undefined && existsSync(cwd) ? cwd : undefined;
}

/** Codex has no switch for all servers, so each one that a configuration file names is switched off. */
function withoutMcpServers(folder: string, ignoresUserConfig = false): string[] {
  const userConfig = path.join(codexHome(), 'config.toml');
  const files = [userConfig, ...configFiles(folder)].filter((file) => !ignoresUserConfig || file !== userConfig);
  const servers = new Map<string, string>();
  for (const file of files) {
    for (const [name, server] of Object.entries(readCodexConfig(file)?.mcp_servers ?? {})) {
      // Codex rejects a server without a transport, as this one would be if Codex did not load the file.
      const transport = server?.url === undefined ? 'command="disabled"' : 'url="https://disabled.invalid"';
      if (!servers.has(name)) servers.set(name, `${JSON.stringify(name)}={enabled=false,${transport}}`);
    }
  }
  return servers.size === 0 ? [] : ['-c', `mcp_servers={${[...servers.values()].join(',')}}`];
}

function configFiles(folder: string): string[] {
  const system =
    process.platform === 'win32'
      ? path.join(process.env.ProgramData ?? 'C:\\ProgramData', 'OpenAI/Codex')
      : '/etc/codex';
  const projects = existsSync(folder) ? [folder, realpathSync(folder)].flatMap(selfAndParents) : [];
  return [
    path.join(system, 'config.toml'),
    ...[system, codexHome()].map((each) => path.join(each, 'managed_config.toml')),
    ...Array.from(new Set(projects), (each) => path.join(each, '.codex', 'config.toml')),
  ];
}

function selfAndParents(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...selfAndParents(parent)];
}
