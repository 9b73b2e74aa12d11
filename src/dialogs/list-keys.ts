import type { KeyAction } from '../input/keymap.js';

/** How many choices a list shows at once. */
export const PAGE = 8;

/** Where an action moves the cursor in a list of `count`; nothing when it is not a move. Single steps wrap around. */
export function moveCursor(action: KeyAction<'list'> | undefined, cursor: number, count: number): number | undefined {
  const last = Math.max(0, count - 1);
  switch (action) {
    case 'move_up':
      return cursor === 0 ? last : cursor - 1;
    case 'move_down':
      return cursor === last ? 0 : cursor + 1;
    case 'page_up':
      return Math.max(0, cursor - PAGE);
    case 'page_down':
      return Math.min(last, cursor + PAGE);
    case 'jump_top':
      return 0;
    case 'jump_bottom':
      return last;
    default:
      return undefined;
  }
}

/** The index of the choice that a digit names. */
export function numberedChoice(key: string, count: number): number | undefined {
  return /^[1-9]$/.test(key) && Number(key) <= count ? Number(key) - 1 : undefined;
}
