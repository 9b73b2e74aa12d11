// Builds the command (cli.js, its bundle and code cache) and the library (lib/) into the given folder, or dist.
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import { build } from 'esbuild';
import { execa } from 'execa';
import { lazyPackages, requiredBuiltins } from './build-plugins.js';

const out = path.resolve(process.argv[2] ?? 'dist');
const bundle = path.join(out, 'bundle.js');

rmSync(out, { recursive: true, force: true });
mkdirSync(path.join(out, 'lib'), { recursive: true });
await Promise.all([buildCommand(), buildLibrary()]);

async function buildCommand(): Promise<void> {
  const common = { platform: 'node', target: 'node20', logLevel: 'warning' } as const;
  await build({ ...common, entryPoints: ['src/cli/launcher.cts'], outfile: path.join(out, 'cli.js'), format: 'cjs' });
  chmodSync(path.join(out, 'cli.js'), 0o755);
  // CommonJS starts faster, as Node then never loads its module loader.
  writeFileSync(path.join(out, 'package.json'), '{ "type": "commonjs" }\n');
  await build({
    ...common,
    entryPoints: ['src/cli/entry.ts'],
    outfile: bundle,
    bundle: true,
    minifyWhitespace: true,
    minifySyntax: true,
    minifyIdentifiers: !process.env.READABLE,
    legalComments: 'linked',
    // Only a script can have a code cache, and only a module may await at its top level, as Yoga does.
    // So it is bundled as a module that neither imports nor exports, inside an async function.
    format: 'esm',
    banner: { js: '(async function (require, bundlePath) { "use strict";' },
    footer: { js: '})' },
    plugins: [requiredBuiltins, lazyPackages],
    // The lazy packages are required, and some offer only an entry for import.
    conditions: ['import'],
    external: ['./devtools.js'],
    inject: ['scripts/lazy-segmenter.ts'],
    define: {
      'process.env.NODE_ENV': '"production"',
      'process.env.DEV': '"false"',
      'import.meta.url': 'bundlePath',
      'import.meta.resolve': 'require.resolve',
      // Yoga would load Node's HTTP client just to read its own embedded WebAssembly.
      fetch: 'undefined',
    },
  });
  // Plain ASCII loads fastest, and takes half the memory. esbuild escapes all but regular expressions.
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace(/[^\0-\x7f]/g, escaped));
  writeCodeCache();
}

/** Compiles every function now, so that none is compiled while a person waits. */
function writeCodeCache(): void {
  v8.setFlagsFromString('--no-lazy');
  const script = new vm.Script(readFileSync(bundle, 'latin1'), { filename: bundle });
  // V8 takes a cache only under the flags that it was saved with.
  v8.setFlagsFromString('--lazy');
  writeFileSync(path.join(out, 'bundle.cache'), script.createCachedData());
}

async function buildLibrary(): Promise<void> {
  const lib = path.join(out, 'lib');
  await execa('tsc', ['-p', 'tsconfig.lib.json', '--outDir', lib], { preferLocal: true, stdio: 'inherit' });
  writeFileSync(path.join(lib, 'package.json'), '{ "type": "module" }\n');
}
