import { stringIn, stringsIn, tableIn } from './config.js';
import type { ConfigValues } from './params.js';

const CORE = ['PATH', 'SHELL', 'TMPDIR', 'TEMP', 'TMP', 'HOME', 'LANG', 'LC_ALL', 'LC_CTYPE', 'LOGNAME', 'USER'];
const DEFAULT_EXCLUDES = ['*KEY*', '*SECRET*', '*TOKEN*'];

/**
 * The settings that give a thread on the daemon this shell's environment in place of the daemon's own.
 * Codex filters only what it inherits and not what is set, so the user's policy is applied here.
 */
export function environmentConfig(config: ConfigValues, env: NodeJS.ProcessEnv): ConfigValues {
  const policy = tableIn(config, 'shell_environment_policy');
  const inherit = stringIn(policy, 'inherit') ?? 'all';
  const isInherited = matcher({ all: ['*'], core: CORE }[inherit] ?? []);
  const filtered = Object.entries(tableIn(policy, 'filters')).filter(([, verdict]) => verdict === 'exclude');
  const isExcluded = matcher([
    ...(policy.ignore_default_excludes === false ? DEFAULT_EXCLUDES : []),
    ...(stringsIn(policy, 'exclude') ?? []),
    ...filtered.map(([pattern]) => pattern),
  ]);
  const inherited = Object.entries(env).filter(([name]) => isInherited(name) && !isExcluded(name));
  return {
    'shell_environment_policy.inherit': 'none',
    'shell_environment_policy.set': { ...Object.fromEntries(inherited), ...tableIn(policy, 'set') },
  };
}

/** Codex's patterns have `*` and `?`, and ignore case. */
function matcher(patterns: readonly string[]): (name: string) => boolean {
  const expressions = patterns.map((pattern) => {
    const literal = pattern.replace(/[^\w*?]/g, '\\$&');
    return new RegExp(`^${literal.replaceAll('*', '.*').replaceAll('?', '.')}$`, 'is');
  });
  return (name) => expressions.some((expression) => expression.test(name));
}
