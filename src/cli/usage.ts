import { UserError } from '../errors.js';
import { createOption, type OptionName, type Options } from './options.js';
import { DISPLAY } from './reading/options.js';

export type Handler = (words: readonly string[], options: Options) => Promise<number>;

export interface CommandSpec {
  readonly name: string;
  readonly summary: string;
  readonly words: readonly (readonly [name: string, help: string])[];
  readonly options: readonly OptionName[];
  readonly examples: readonly string[];
  /** A command pays only for its own code. */
  load(): Promise<Handler>;
}

export const MODEL: OptionName[] = ['model', 'effort', 'cd', 'image', 'codex'];
export const POWERS: OptionName[] = [
  'sandbox',
  'askForApproval',
  'addDir',
  'search',
  'config',
  'enable',
  'disable',
  'profile',
  'dangerouslyBypassApprovalsAndSandbox',
  'dangerouslyBypassHookTrust',
];
export const ONE_TURN: OptionName[] = ['resume', 'last', 'skipGitRepoCheck', 'ephemeral', 'outputSchema'];

export const SESSION: OptionName[] = [
  ...MODEL,
  ...POWERS,
  'approveForMe',
  'daemon',
  'remote',
  'remoteAuthTokenEnv',
  'altScreen',
  ...DISPLAY,
];

const CONFLICTS: readonly (readonly [OptionName, OptionName])[] = [
  ['dangerouslyBypassApprovalsAndSandbox', 'sandbox'],
  ['dangerouslyBypassApprovalsAndSandbox', 'askForApproval'],
  ['approveForMe', 'sandbox'],
  ['approveForMe', 'askForApproval'],
  ['approveForMe', 'dangerouslyBypassApprovalsAndSandbox'],
  ['daemon', 'remote'],
  ['resume', 'last'],
];

/** A flag that would have no effect is refused, never ignored. */
export function refuseOthers(options: Options, allowed: readonly OptionName[], context: string): void {
  const other = (Object.keys(options) as OptionName[]).find((name) => !allowed.includes(name));
  if (other) throw new UserError(`${flagOf(other)} does not apply to ${context}.`);
}

export function refuseConflicts(options: Options): void {
  const pair = CONFLICTS.find((names) => names.every((name) => name in options));
  if (pair) throw new UserError(`${pair.map(flagOf).join(' and ')} cannot be used together.`);
}

function flagOf(name: OptionName): string {
  return createOption(name).long ?? name;
}
