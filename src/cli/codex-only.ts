/** The commands of Codex's releases that we leave to it. Typed out of habit, they would go to the model as a prompt. */
export const CODEX_COMMANDS = [
  ...['login', 'logout', 'mcp', 'plugin', 'features', 'completion', 'update', 'doctor', 'debug', 'app'],
  ...['review', 'queue', 'archive', 'unarchive', 'delete', 'apply', 'a', 'cloud', 'cloud-tasks', 'sandbox'],
  ...['app-server', 'mcp-server', 'exec-server', 'remote-control', 'migrate-rollouts', 'migrate-nfs-db'],
  ...['execpolicy', 'git-credential', 'responses-api-proxy', 'stdio-to-uds', 'tcp-tunnel'],
] as const;

const ASK_THE_ROOT = 'run `codex-ink --version`, without a command.';
const NO_CLOUD = 'codex-ink does not run threads on Codex Cloud. Use `codex --cloud`.';
const NO_REVIEW = 'it belongs to `codex exec review`. Run `codex exec review --json … | codex-ink`.';
const NO_REMOTE =
  'it could not stop a turn on another server when it is killed. Run `codex exec --remote … --json | codex-ink`.';

/** Why a flag of Codex's is refused. */
const REASONS: Readonly<Record<string, string>> = {
  '--cloud': NO_CLOUD,
  '--env': NO_CLOUD,
  '--json': "codex-ink draws Codex's stream. Keep the stream with `exec --save FILE`, or run `codex exec --json`.",
  '--version': ASK_THE_ROOT,
  '-V': ASK_THE_ROOT,
  '--full-auto': 'Codex has removed it. Use `-s workspace-write`.',
  '--uncommitted': NO_REVIEW,
  '--base': NO_REVIEW,
  '--commit': NO_REVIEW,
};

const REASONS_BY_COMMAND: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  exec: { '--remote': NO_REMOTE, '--remote-auth-token-env': NO_REMOTE },
  resume: { '--worktree': 'a resumed thread stays in its folder. Use `fork ID --worktree`.' },
};

export function reasonToRefuse(flag: string, command: string): string | undefined {
  return REASONS_BY_COMMAND[command]?.[flag] ?? REASONS[flag];
}
