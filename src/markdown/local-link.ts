import { statSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { isAbsolute, relative, resolve } from 'node:path';
import { unescape as decodePercents } from 'node:querystring';
import { pathToFileURL } from 'node:url';

const LOCAL = /^(?:file:\/\/|\/|~\/|\.\.?\/|\\\\|[a-z]:[\\/])/i;
const LINE_FRAGMENT = /#L\d+(?:C\d+)?(?:-L\d+(?:C\d+)?)?$/;
const LOCATION = /:(\d+)(?::\d+)?(?:-\d+(?::\d+)?)?$/;

/** A file's name and a line in it, as in `src/a.ts:12:3`. */
export const FILE_REFERENCE = /(?<![\w./@:~-])[\w./@-]{1,300}:\d+(?::\d+)?(?:-\d+(?::\d+)?)?\b/g;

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

/** What a click on a path, as `localTarget` shows it, opens. The line goes in the fragment, where kitty and iTerm2 look. */
export function fileLink(shown: string, cwd: string | undefined): string | undefined {
  const { 0: location = '', 1: line } = LOCATION.exec(shown) ?? [];
  const path = shown.slice(0, shown.length - location.length);
  // Opening a path on another machine would send that machine the user's credentials.
  if (/^[\\/]{2}/.test(path) || path.length > 1000 || !(cwd || isAbsolute(path))) return undefined;
  // Over SSH, the name tells the terminal that the file is not its own.
  const host = process.env.SSH_CONNECTION ? encodeURIComponent(hostname()) : '';
  return `file://${host}${pathToFileURL(resolve(cwd ?? '', path)).pathname}${line ? `#${line}` : ''}`;
}

/** As `fileLink`, for text that only looks like a path. It counts if there is such a file under `cwd`. */
export function mentionedFileLink(text: string, cwd: string | undefined): string | undefined {
  if (!cwd) return undefined;
  const file = resolve(cwd, text.replace(LOCATION, ''));
  try {
    const exists = !relative(cwd, file).startsWith('..') && statSync(file, { throwIfNoEntry: false })?.isFile();
    return exists ? fileLink(text, cwd) : undefined;
  } catch {
    return undefined;
  }
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/');
}
