import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Metafile } from 'esbuild';

/** The licence of every package that went into one of the bundles. */
export function licenceNotices(bundles: readonly Metafile[]): string {
  const files = bundles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(files.flatMap((file) => /^[^?]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const notices = new Set(Array.from(folders, noticeOf).sort());
  return ['codex-ink bundles code from these packages.', ...notices].join(`\n\n${'-'.repeat(80)}\n\n`).concat('\n');
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder).flatMap((file) => (/^(?:licen[cs]e|notice)/i.test(file) ? read(file) : []));
  const missing = `Copyright ${author?.name ?? author}. The package has no licence file: see https://spdx.org/licenses/${license}.html`;
  return [`${name} ${version} (${license})`, ...(texts.length > 0 ? texts : [missing])].join('\n\n');
}
