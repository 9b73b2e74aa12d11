import type { CodexFlags } from '../flags.js';
import { VERSION } from '../version.js';
import type { CodexClient } from './client.js';
import { mergeConfig, tableIn } from './config.js';
import type { ConfigValues } from './params.js';
import { canBeShared } from './releases.js';
import type { Account } from './replies.js';

/** What a server says of itself, of the user's configuration and of the login. */
export interface Setup {
  readonly codexHome: string;
  readonly codexVersion?: string;
  /** As in config.toml, with `--profile` and `-c` applied. */
  readonly config: ConfigValues;
  /** What `--profile` adds, which the server has to be given with each thread. */
  readonly profile: ConfigValues;
  /** The settings that came from the command line, by `-c` or `--profile`. */
  readonly flagged: ConfigValues;
  /** The `[tui]` table, with our own `ink_keymap`. */
  readonly tui: ConfigValues;
  readonly account?: Account;
  readonly needsLogin: boolean;
}

/** Asks a new connection everything that comes before a thread. Nothing here trusts the folder. */
export function introduce(client: CodexClient, flags: CodexFlags, cwd: string | undefined): Promise<Setup> {
  const greeting = client.request('initialize', {
    clientInfo: { name: 'codex-ink', title: 'codex-ink', version: VERSION },
    capabilities: {
      experimentalApi: true,
      requestAttestation: false,
      optOutNotificationMethods: ['rawResponse/completed'],
    },
  });
  client.notify('initialized');
  const server = greeting.then(({ codexHome, userAgent }) => ({
    codexHome,
    codexVersion: /\/(\d[^ ]*)/.exec(userAgent)?.[1],
  }));
  return readSetup(client, flags, cwd, server);
}

/** Codex answers in order, so this need not wait for `server`, which comes from the greeting. */
export async function readSetup(
  client: CodexClient,
  flags: CodexFlags,
  cwd: string | undefined,
  server: Promise<Pick<Setup, 'codexHome' | 'codexVersion'>>,
): Promise<Setup> {
  const [{ codexHome, codexVersion }, { config: saved, layers: allLayers = [] }, { account, requiresOpenaiAuth }] =
    await Promise.all([
      server,
      client.request('config/read', { cwd, includeLayers: true }),
      client.request('account/read', {}),
    ]);
  const layers = allLayers.filter(({ disabledReason }) => disabledReason === undefined);
  const profile = flags.profile ? (await import('./profile.js')).readProfile(flags.profile, codexHome, layers) : {};
  const config = mergeConfig(saved, profile);
  // Codex keeps settings that it does not know only in the layer that has them.
  const sources = [profile, ...layers.map((layer) => layer.config)];
  const inkKeymap = sources.map((source) => tableIn(source, 'tui').ink_keymap).find(Boolean);
  return {
    codexHome,
    codexVersion,
    config,
    profile,
    flagged: mergeConfig(profile, layers.find(({ name }) => name.type === 'sessionFlags')?.config ?? {}),
    tui: { ...tableIn(config, 'tui'), ink_keymap: inkKeymap },
    account,
    needsLogin: !account && requiresOpenaiAuth && profile.model_provider === undefined,
  };
}

/** Its TUI gives threads no title, and its forks keep the AGENTS.md that they had. */
export function isOldestRelease({ codexVersion }: Setup): boolean {
  return !canBeShared(codexVersion);
}
