import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

export const PROJECT = path.resolve(import.meta.dirname, '../..');

/** The built command line. */
export const CLI = path.resolve(PROJECT, process.env.CODEX_INK_DIST ?? 'dist', 'cli.js');

/** Arguments that let Node run a TypeScript file from any folder. */
export const WITH_TSX = ['--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href];

/** The native Codex program: the dev dependency's, unless `CODEX_INK_TEST_CODEX` names that of another npm release. */
export const CODEX = path.resolve(process.env.CODEX_INK_TEST_CODEX ?? installedCodex());

/** Read from the manifest of the npm package that the program came in: `<package>/vendor/<target>/bin/codex`. */
export const CODEX_VERSION: string = createRequire(CODEX)('../../../package.json').version.split('-')[0];

/** Scripts, goals, the daemon and named sub-agents came after this release. */
export const IS_OLDEST_CODEX = CODEX_VERSION === '0.141.0';

function installedCodex(): string {
  const manifest = `@openai/codex-${process.platform}-${process.arch}/package.json`;
  const vendor = path.join(path.dirname(createRequire(import.meta.url).resolve(manifest)), 'vendor');
  const [target = ''] = readdirSync(vendor);
  return path.join(vendor, target, 'bin', process.platform === 'win32' ? 'codex.exe' : 'codex');
}
