import { posix } from 'node:path';
import type { ViewContext } from './context.js';
import { displayPath } from './format.js';

interface NamedFile {
  readonly name: string;
  readonly path: string;
}

// Paths that agree in more of their last folders than this are shown whole.
const DEEPEST = 16;

/** Calls each of `files` by its name or, where two share one, by as much of its path as tells them apart. */
export function fileNamer(files: readonly NamedFile[], view: ViewContext): (file: NamedFile) => string {
  const pathOf = ({ path }: NamedFile): string => posix.normalize(displayPath(path, view).replaceAll('\\', '/'));
  const pathsByName = new Map<string, Set<string>>();
  for (const file of files)
    pathsByName.set(file.name, (pathsByName.get(file.name) ?? new Set<string>()).add(pathOf(file)));
  const endings = new Map<string, string>();
  for (const paths of pathsByName.values()) if (paths.size > 1) findEndings([...paths], endings);
  return (file) => endings.get(pathOf(file)) ?? file.name;
}

function findEndings(paths: readonly string[], endings: Map<string, string>): void {
  let open = paths;
  for (let depth = 2; depth <= DEEPEST && open.length > 0; depth++) {
    const endingOf = (path: string): string => path.split('/').slice(-depth).join('/');
    const uses = new Map<string, number>();
    for (const ending of open.map(endingOf)) uses.set(ending, (uses.get(ending) ?? 0) + 1);
    for (const path of open) endings.set(path, uses.get(endingOf(path)) === 1 ? endingOf(path) : path);
    open = open.filter((path) => uses.get(endingOf(path)) !== 1);
  }
}
