import { AppServer } from '../../codex/app-server.js';
import { UserError } from '../../errors.js';
import type { CodexFlags } from '../../flags.js';
import type { PrivateServer } from '../../processes/private-server.js';
import { anything, list, maybeText, reader, table, text } from '../../protocol/fields.js';
import { VERSION } from '../../version.js';

export type Config = Readonly<Record<string, unknown>>;

/** What a server says of itself and of the user's configuration. */
export interface CodexSetup {
  readonly codexHome: string;
  readonly codexVersion?: string;
  /** As in config.toml, with the profile applied. */
  readonly config: Config;
  /** What `--profile` adds, which the server has to be given with each thread. */
  readonly profile: Config;
  /** The `[tui]` table, with our own `ink_keymap`. */
  readonly tui: Config;
}

export interface Connection {
  readonly server: AppServer;
  readonly setup: Promise<CodexSetup>;
}

export const NO_SETUP: CodexSetup = { codexHome: '', config: {}, profile: {}, tui: {} };

const readGreeting = reader({ codexHome: text, userAgent: text });
const readConfig = reader({ config: table, layers: list });
const readLayer = reader({ name: table, config: table, disabledReason: maybeText });
const readTui = reader({ tui: table });
const readAccount = reader({ account: anything, requiresOpenaiAuth: anything });

/** Asks a new server everything that comes before a thread. Nothing here trusts the folder. */
export function connect(codex: PrivateServer, flags: CodexFlags, cwd: string): Connection {
  const server = new AppServer(codex);
  const setup = introduce(server, flags, cwd).catch((error: Error) => {
    throw error instanceof UserError ? error : new UserError(error.message);
  });
  // It may fail before the screen is up to await it.
  setup.catch(() => {});
  return { server, setup };
}

async function introduce(server: AppServer, flags: CodexFlags, cwd: string): Promise<CodexSetup> {
  const clientInfo = { name: 'codex-ink', title: 'codex-ink', version: VERSION };
  const greeting = server.request('initialize', { clientInfo, capabilities: { experimentalApi: true } });
  server.send({ method: 'initialized' });
  // Codex answers in order, so these need not wait while we are busy loading the screen.
  const replies = await Promise.all([
    greeting,
    server.request('config/read', { cwd, includeLayers: true }),
    server.request('account/read'),
  ]);
  const { codexHome, userAgent } = readGreeting(replies[0]);
  const { config: base, layers: rawLayers } = readConfig(replies[1]);
  const layers = rawLayers.map(readLayer).filter(({ disabledReason }) => disabledReason === undefined);
  const { profile = {}, config = base } = flags.profile
    ? (await import('./profile.js')).applyProfile(flags.profile, codexHome, base, layers)
    : {};
  const { account, requiresOpenaiAuth } = readAccount(replies[2]);
  if (!account && requiresOpenaiAuth && profile.model_provider === undefined) {
    throw new UserError('Codex is not logged in. Run `codex login`, then start codex-ink again.');
  }
  // Codex keeps settings that it does not know only in the layer that has them.
  const sources = [profile, ...layers.map((layer) => layer.config)];
  const inkKeymap = sources.map((source) => readTui(source).tui.ink_keymap).find(Boolean);
  const tui = { ...readTui(config).tui, ink_keymap: inkKeymap };
  return { codexHome, codexVersion: /\/(\d[^ ]*)/.exec(userAgent)?.[1], config, profile, tui };
}
