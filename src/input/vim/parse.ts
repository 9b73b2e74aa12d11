import type { Key } from '../editor/emacs.js';
import { actionFor, type Keymap } from '../keymap.js';
import { isMotion } from './motions.js';
import type { Action, Command, Target } from './state.js';

/** `more` if the keys so far begin a command, and undefined if they cannot. */
type Parsed<Result> = Result | 'more' | undefined;

const MAX_COUNT = 9999;
const OPERATORS: readonly Action[] = ['start_delete_operator', 'start_yank_operator', 'start_change_operator'];

export function parseCommand(keys: readonly Key[], keymap: Keymap, visual: boolean): Parsed<Command> {
  const {
    count,
    rest: [first, ...rest],
  } = takeCount(keys, keymap);
  if (!first) return 'more';
  const action = actionFor(keymap, 'vim_normal', first.key);
  const object = visual ? parseObject(first, rest, keymap) : undefined;
  if (object) return withTarget({ count }, object);
  if (!action) return undefined;
  if (isMotion(action)) return withTarget({ count }, parseMotion(action, first, rest));
  if (action === 'replace_char') return rest[0] ? withCharacter({ action, count }, rest[0]) : 'more';
  return visual || !OPERATORS.includes(action) ? { action, count } : parseOperand({ action, count }, rest, keymap);
}

function parseOperand({ action, count: before }: Command, keys: readonly Key[], keymap: Keymap): Parsed<Command> {
  const {
    count: after,
    rest: [first, ...rest],
  } = takeCount(keys, keymap);
  if (!first) return 'more';
  const command = { action, count: before && after ? Math.min(MAX_COUNT, before * after) : (before ?? after) };
  const operand = actionFor(keymap, 'vim_operator', first.key);
  const normal = actionFor(keymap, 'vim_normal', first.key);
  const doubled =
    action === 'start_change_operator'
      ? normal === action
      : action === `start_${operand?.replace('_line', '')}_operator`;
  if (doubled) return { ...command, target: { type: 'lines' } };
  // Each `motion_` action is a Normal one by another name. The motions that lack one keep their Normal keys.
  const bare = operand?.replace('motion_', '');
  const isShared = !operand && !(`motion_${normal?.replace('move_', '')}` in keymap.vim_operator);
  const motion = [`move_${bare}`, bare, isShared ? normal : undefined].find(isMotion);
  return withTarget(command, motion ? parseMotion(motion, first, rest) : parseObject(first, rest, keymap));
}

function parseMotion(action: Action, first: Key, [next]: readonly Key[]): Parsed<Target> {
  const motion = { type: 'motion', action } as const;
  if (action === 'jump_top') return next ? (next.key === first.key ? motion : undefined) : 'more';
  if (!/^(?:find|till)_/.test(action)) return motion;
  return next ? withCharacter(motion, next) : 'more';
}

function parseObject(first: Key, [next]: readonly Key[], keymap: Keymap): Parsed<Target> {
  const scope = actionFor(keymap, 'vim_operator', first.key);
  if (scope !== 'select_inner_text_object' && scope !== 'select_around_text_object') return undefined;
  if (!next) return 'more';
  const name = actionFor(keymap, 'vim_text_object', next.key);
  return name && name !== 'cancel'
    ? { type: 'object', name, around: scope === 'select_around_text_object' }
    : undefined;
}

function takeCount(keys: readonly Key[], keymap: Keymap): { count?: number; rest: readonly Key[] } {
  const isDigit = ({ key }: Key, index: number): boolean =>
    /^\d$/.test(key) && (index > 0 || (key !== '0' && !actionFor(keymap, 'vim_normal', key)));
  const end = keys.findIndex((key, index) => !isDigit(key, index));
  if (end < 0) return { rest: [] };
  const digits = keys
    .slice(0, end)
    .map(({ key }) => key)
    .join('');
  return { count: digits ? Math.min(MAX_COUNT, Number(digits)) : undefined, rest: keys.slice(end) };
}

function withTarget(command: Command, target: Parsed<Target>): Parsed<Command> {
  return typeof target === 'object' ? { ...command, target } : target;
}

function withCharacter<Base>(base: Base, { text }: Key): (Base & { character: string }) | undefined {
  return text === undefined ? undefined : { ...base, character: text };
}
