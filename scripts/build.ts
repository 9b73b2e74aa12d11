// Builds the command (cli.js, chunks/ and lazy/) and the library (lib/) into the given folder, or dist.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, type Metafile } from 'esbuild';
import { execa } from 'execa';
import { V8_FLAGS, writeChunks } from './build-chunks.js';
import { licenceNotices } from './build-notices.js';
import { LAZY_PACKAGES, lazyPackages, requiredBuiltins } from './build-plugins.js';

const out = path.resolve(process.argv[2] ?? 'dist');
const FOR_NODE = { platform: 'node', target: 'node20', logLevel: 'warning', metafile: true } as const;

rmSync(out, { recursive: true, force: true });
for (const folder of ['chunks', 'lib']) mkdirSync(path.join(out, folder), { recursive: true });
const [, ...bundles] = await Promise.all([buildLauncher(), buildChunks(), buildLazyPackages(), buildLibrary()]);
writeFileSync(path.join(out, 'THIRD-PARTY-NOTICES.txt'), licenceNotices(bundles));

async function buildLauncher(): Promise<void> {
  const outfile = path.join(out, 'cli.js');
  const define = { V8_FLAGS: JSON.stringify(V8_FLAGS), V8_VERSION: JSON.stringify(process.versions.v8) };
  await build({ ...FOR_NODE, entryPoints: ['src/cli/launcher.cts'], outfile, format: 'cjs', define });
  chmodSync(outfile, 0o755);
  // CommonJS starts faster, as Node then never loads its module loader.
  writeFileSync(path.join(out, 'package.json'), '{ "type": "commonjs" }\n');
}

async function buildChunks(): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: ['src/cli/entry.ts'],
    outdir: path.join(out, 'chunks'),
    write: false,
    bundle: true,
    splitting: true,
    format: 'esm',
    // Names stay, and lines are short, so that a stack or a profile can be read.
    minifyWhitespace: true,
    lineLimit: 300,
    minifySyntax: true,
    plugins: [requiredBuiltins, lazyPackages((name) => `./lazy/${name}.js`)],
    external: ['./devtools.js'],
    inject: ['scripts/lazy-segmenter.ts'],
    define: {
      'process.env.NODE_ENV': '"production"',
      'process.env.DEV': '"false"',
      'import.meta.url': 'chunkPath',
      'import.meta.resolve': 'require.resolve',
      // Yoga would load Node's HTTP client just to read its own embedded WebAssembly.
      fetch: 'undefined',
    },
  });
  await writeChunks(outputFiles, path.join(out, 'chunks'));
  return metafile;
}

async function buildLazyPackages(): Promise<Metafile> {
  const entryPoints = Object.keys(LAZY_PACKAGES).map((name) => ({ in: name, out: name }));
  const outdir = path.join(out, 'lazy');
  return (await build({ ...FOR_NODE, entryPoints, outdir, bundle: true, minify: true, format: 'cjs' })).metafile;
}

/** Bundled, as Node takes ten times as long over the hundreds of modules in zod and execa. `tsc` adds the types. */
async function buildLibrary(): Promise<Metafile> {
  const lib = path.join(out, 'lib');
  const { metafile } = await build({
    ...FOR_NODE,
    entryPoints: ['src/index.ts', 'components/index.ts'],
    outdir: lib,
    chunkNames: 'chunks/[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    external: ['ink', 'react'],
    plugins: [requiredBuiltins, lazyPackages((name) => name)],
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  await execa('tsc', ['-p', 'tsconfig.lib.json', '--outDir', lib], { preferLocal: true, stdio: 'inherit' });
  writeFileSync(path.join(lib, 'package.json'), '{ "type": "module" }\n');
  return metafile;
}
