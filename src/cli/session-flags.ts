import path from 'node:path';
import { UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import { isObject } from '../protocol/fields.js';
import { codexHome } from '../run-files/rollouts.js';
import { readCodexConfig } from '../system/codex-config.js';
import { createWorktree } from '../system/worktree.js';
import type { Options } from './options.js';

/** The model that Codex's `--oss` picks, by provider. */
const LOCAL_MODELS = new Map([
  ['ollama', 'gpt-oss:20b'],
  ['lmstudio', 'openai/gpt-oss-20b'],
]);

/** `codex app-server` has neither `--oss` nor `--worktree`, so they become settings and a folder. */
export async function resolveSessionFlags(flags: CodexFlags, options: Options): Promise<CodexFlags> {
  const local = options.oss ? withLocalModel(flags, options.localProvider) : flags;
  if (!options.worktree) return local;
  const desktop = userSetting(flags, 'desktop');
  const chosen = isObject(desktop) ? desktop['git-worktree-root'] : undefined;
  const root = typeof chosen === 'string' && path.isAbsolute(chosen) ? chosen : path.resolve(codexHome(), 'worktrees');
  return { ...local, cwd: await createWorktree(flags.cwd ?? process.cwd(), root) };
}

function withLocalModel(flags: CodexFlags, named: string | undefined): CodexFlags {
  const provider = named ?? userSetting(flags, 'oss_provider');
  if (typeof provider !== 'string') {
    throw new UserError('--oss needs `--local-provider ollama` or `lmstudio`, or `oss_provider` in config.toml.');
  }
  const config = [...flags.config, `model_provider=${JSON.stringify(provider)}`, 'show_raw_agent_reasoning=true'];
  return { ...flags, config, model: flags.model ?? LOCAL_MODELS.get(provider) };
}

/** A top-level setting from `-c`, the profile or config.toml. */
function userSetting({ config, profile }: CodexFlags, key: string): unknown {
  const given = config.findLast((entry) => entry.startsWith(`${key}=`));
  if (given !== undefined) return given.slice(key.length + 1).replace(/^(["'])(.*)\1$/, '$2');
  const files = [...(profile === undefined ? [] : [`${profile}.config.toml`]), 'config.toml'];
  return files.map((name) => readCodexConfig(path.join(codexHome(), name))?.[key]).find(Boolean);
}
