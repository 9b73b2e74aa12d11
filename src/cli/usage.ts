import { UserError } from '../errors.js';
import { createOption, type OptionName, type Options } from './options.js';
import { DISPLAY } from './reading/options.js';

/** `isLiteral` says that the words came after `--`. */
export type Handler = (words: readonly string[], options: Options, isLiteral: boolean) => Promise<number>;

export interface CommandSpec {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly summary: string;
  readonly words: readonly (readonly [name: string, help: string])[];
  readonly options: readonly OptionName[];
  readonly examples: readonly string[];
  /** A command pays only for its own code. */
  load(): Promise<Handler>;
}

export const MODEL: OptionName[] = ['model', 'effort', 'cd', 'image', 'oss', 'localProvider', 'codex'];
export const POWERS: OptionName[] = [
  'sandbox',
  'askForApproval',
  'addDir',
  'search',
  'config',
  'enable',
  'disable',
  'profile',
  'strictConfig',
  'approveForMe',
  'dangerouslyBypassApprovalsAndSandbox',
  'yolo',
  'dangerouslyBypassHookTrust',
];
export const ONE_TURN: OptionName[] = [
  'resume',
  'last',
  'skipGitRepoCheck',
  'ephemeral',
  'outputSchema',
  'ignoreUserConfig',
  'timeout',
];

export const SESSION: OptionName[] = [
  ...MODEL,
  ...POWERS,
  'daemon',
  'remote',
  'remoteAuthTokenEnv',
  'altScreen',
  ...DISPLAY,
];

export const NEW_SESSION: OptionName[] = [...SESSION, 'worktree'];

const CONFLICTS: readonly (readonly [OptionName, OptionName])[] = [
  ['dangerouslyBypassApprovalsAndSandbox', 'sandbox'],
  ['dangerouslyBypassApprovalsAndSandbox', 'askForApproval'],
  ['approveForMe', 'sandbox'],
  ['approveForMe', 'askForApproval'],
  ['approveForMe', 'dangerouslyBypassApprovalsAndSandbox'],
  ['remote', 'daemon'],
  ['remote', 'oss'],
  ['remote', 'worktree'],
  ['remote', 'strictConfig'],
  ['resume', 'last'],
];

const NEEDS: readonly (readonly [OptionName, OptionName])[] = [
  ['localProvider', 'oss'],
  ['remoteAuthTokenEnv', 'remote'],
];

/** A flag that would have no effect is refused, never ignored. */
export function refuseOthers(options: Options, allowed: readonly OptionName[], context: string): void {
  const other = (Object.keys(options) as OptionName[]).find((name) => !allowed.includes(name));
  if (other) throw new UserError(`${flagOf(other)} does not apply to ${context}.`);
}

export function refuseConflicts(options: Options): void {
  const pair = CONFLICTS.find((names) => names.every((name) => name in options));
  if (pair) throw new UserError(`${pair.map(flagOf).join(' and ')} cannot be used together.`);
  const lone = NEEDS.find(([name, needed]) => name in options && !(needed in options));
  if (lone) throw new UserError(`${lone.map(flagOf).join(' needs ')}.`);
}

function flagOf(name: OptionName): string {
  return createOption(name).long ?? name;
}
