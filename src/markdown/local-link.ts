import { homedir } from 'node:os';
import { unescape as decodePercents } from 'node:querystring';

const LOCAL = /^(?:file:\/\/|\/|~\/|\.\.?\/|\\\\|[a-z]:[\\/])/i;
const LINE_FRAGMENT = /#L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?$/;

/** How a link to a local file reads: its path from `cwd`, and `:line:column`. Undefined for any other link. */
export function localTarget(href: string, cwd: string | undefined): string | undefined {
  if (!LOCAL.test(href)) return undefined;
  const located = href.replace(LINE_FRAGMENT, (found) => `:${found.slice(1).replaceAll('L', '').replaceAll('C', ':')}`);
  const path = withSlashes(
    decodePercents(located)
      .replace(/^file:\/\/(?:localhost)?(?:\/(?=[a-z]:))?/i, '')
      .replace(/^~(?=\/)/, homedir),
  );
  const folder = cwd ? withSlashes(cwd).replace(/\/?$/, '/') : undefined;
  return folder && path.startsWith(folder) && path !== folder ? path.slice(folder.length).replace(/\/$/, '') : path;
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}
