import { tableIn } from '../codex/config.js';
import type { ConfigValues } from '../codex/params.js';
import { isOldestRelease, type Setup } from '../codex/setup.js';

const FEATURES = ['hooks', 'apps', 'plugins', 'goals', 'multi_agent', 'multi_agent_v2', 'memories'];

/** For a thread that only answers. It switches off whatever could act outside the sandbox, or outlive the answer. */
export function answerOnlyConfig(setup: Setup, moreFeatures: readonly string[] = []): ConfigValues {
  const servers = Object.keys(tableIn(setup.config, 'mcp_servers')).map((name) => [name, { enabled: false }]);
  return {
    ...Object.fromEntries([...FEATURES, ...moreFeatures].map((name) => [`features.${name}`, false])),
    // A model that comes with sub-agents has them whatever the features say.
    ...(!isOldestRelease(setup) && { 'agents.enabled': false }),
    mcp_servers: Object.fromEntries(servers),
    notify: [],
  };
}
