// What differs between the releases that we support. Both ends of the range were tried, and none between them.

const OLDEST = [0, 141, 0];
const NEWEST = [0, 177, 4];

/** The oldest release can listen on the shared socket, but has no daemon to go with it. */
export function canBeShared(version: string | undefined): boolean {
  return compare(version, OLDEST) > 0;
}

/** Older releases record permissions only when a turn starts, and so forget a change that no turn followed. */
export function mayForgetPermissions(version: string | undefined): boolean {
  return compare(version, NEWEST) < 0;
}

/** A version that cannot be read is taken to be new. */
function compare(version: string | undefined, release: readonly number[]): number {
  const parts = /^(\d+)\.(\d+)\.(\d+)/.exec(version ?? '')?.slice(1);
  return parts ? (release.map((part, index) => Number(parts[index]) - part).find(Boolean) ?? 0) : 1;
}
