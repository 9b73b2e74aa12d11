export const HIDE_CURSOR = '\x1b[?25l';
export const SHOW_CURSOR = '\x1b[?25h';
export const SAVE_CURSOR = '\x1b7';
export const RESTORE_CURSOR = '\x1b8';
export const WRAP_ON = '\x1b[?7h';
export const WRAP_OFF = '\x1b[?7l';
export const BEGIN_UPDATE = '\x1b[?2026h';
export const END_UPDATE = '\x1b[?2026l';
export const ENTER_ALTERNATE = '\x1b[?1049h';
export const LEAVE_ALTERNATE = '\x1b[?1049l';
export const HOME = '\x1b[H';
export const ERASE_RIGHT = '\x1b[K';
/** Not from the first column: at the top of the screen, tmux would save what is erased to its history. */
export const ERASE_DOWN = '\r\x1b[K\x1b[C\x1b[J\r';
export const ERASE_SCREEN = `${HOME}\x1b[2J`;
export const ERASE_ALL = `${ERASE_SCREEN}\x1b[3J`;
/** On the alternate screen the wheel sends arrow keys. The mouse still selects text. */
export const WHEEL_AS_ARROWS_ON = '\x1b[?1007h';
export const WHEEL_AS_ARROWS_OFF = '\x1b[?1007l';
export const ASK_WHEEL_AS_ARROWS = '\x1b[?1007$p';
/** Multiplexers lack that mode, and only pass on reports of the mouse. */
export const MOUSE_ON = '\x1b[?1000h\x1b[?1006h';
export const MOUSE_OFF = '\x1b[?1006l\x1b[?1000l';
export const BELL = '\x07';

/**
 * Bracketed paste, reports of focus and of a switch between dark and light, both ways of telling Shift+Enter from Enter
 * (kitty's with each key's place on a US keyboard), and a title of our own.
 */
export const ENTER_MODES = '\x1b[?2004h\x1b[?1004h\x1b[?2031h\x1b[>4;1m\x1b[>5u\x1b[22;0t';
export const LEAVE_MODES = `\x1b[23;0t\x1b[<u\x1b[>4m\x1b[?2031l\x1b[?1004l\x1b[?2004l\x1b[m${WRAP_ON}${SHOW_CURSOR}`;

/** Every terminal answers the last of these, so its reply ends the wait for the colours. */
export const ASK_COLORS_AND_DEVICE = '\x1b]10;?\x1b\\\x1b]11;?\x1b\\\x1b[>c';
export const ASK_CURSOR = '\x1b[6n';
/** By where the cursor stops in the far corner. Some releases of tmux answer the direct question back to front. */
export const ASK_SIZE = `${SAVE_CURSOR}\x1b[9999;9999H${ASK_CURSOR}${RESTORE_CURSOR}`;

/** Down for a positive count, up for a negative one. It never scrolls. */
export function moveRows(count: number): string {
  return count === 0 ? '' : `\x1b[${Math.abs(count)}${count < 0 ? 'A' : 'B'}`;
}

export function toColumn(column: number): string {
  return column === 0 ? '\r' : `\x1b[${column + 1}G`;
}
