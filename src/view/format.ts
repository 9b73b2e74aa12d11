import type { ViewContext } from './context.js';

/** A clock that counts up: `59s`, `1m 00s`, `1h 00m 00s`. */
export function formatElapsed(ms: number): string {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  if (minutes < 60) return `${minutes}m ${twoDigits(seconds % 60)}s`;
  return `${Math.floor(minutes / 60)}h ${twoDigits(minutes % 60)}m ${twoDigits(seconds % 60)}s`;
}

/** How long a call took: `4ms`, `2.00s`, `1m 15s`. */
export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.floor(Math.max(0, ms))}ms`;
  return ms < 60_000 ? `${(Math.min(ms, 59_990) / 1000).toFixed(2)}s` : formatElapsed(ms);
}

/** `1,234,567`. `toLocaleString` would first load the locale data. */
export function formatTokens(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** `1 file`, `2 files`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A path relative to the working folder if it lies there, or else from `~`. */
export function displayPath(path: string, { cwd, home }: Pick<ViewContext, 'cwd' | 'home'>): string {
  return pathWithin(path, cwd)?.slice(1) || homePath(path, home);
}

export function homePath(path: string, home: string | undefined): string {
  const inside = pathWithin(path, home);
  return inside === undefined ? path : `~${inside}`;
}

/** A folder in about `room` columns. Its last names say the most, so its first ones go. */
export function shortFolder(path: string, room: number): string {
  if (path.length <= room) return path;
  const slashed = path.replaceAll('\\', '/');
  const fitting = slashed.indexOf('/', path.length - room + 1);
  const from = fitting === -1 ? slashed.lastIndexOf('/') : fitting;
  return from > 0 ? `…${path.slice(from)}` : path;
}

/** The rest of `path` from the separator after `folder`. A run may come from another system, so either slash counts. */
function pathWithin(path: string, folder: string | undefined): string | undefined {
  if (!folder) return undefined;
  const base = folder.replace(/[\\/]$/, '');
  const rest = path.slice(base.length);
  return path.startsWith(base) && /^(?:$|[\\/])/.test(rest) ? rest : undefined;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}
