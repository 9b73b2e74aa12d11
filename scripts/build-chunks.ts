import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import vm from 'node:vm';
import type { OutputFile } from 'esbuild';
import { type ManualChunkMeta, rollup } from 'rollup';

/** The command mostly waits, and works in short bursts, which V8's defaults do not expect. */
const TUNING = [
  // Optimising Yoga, and all that is merely warm, costs more than it saves.
  '--interrupt-budget=500000',
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
  // So does collecting a small heap often during start-up.
  '--semi-space-growth-factor=4',
];

/** The modules, loaded on demand, that somebody waits for at a launch. */
const STAGES = ['connection', 'head-start', 'screens', 'show'];

const knownOptions = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });

/** Those that this V8 has, as it complains of any other, and the flags that undo them. */
export const V8_FLAGS = {
  tuned: TUNING.filter(defaultOf).join(' '),
  usual: TUNING.flatMap((flag) => defaultOf(flag) ?? []).join(' '),
};

function defaultOf(flag: string): string | undefined {
  const name = flag.replace(/^--(no-)?|=.*/g, '');
  return new RegExp(`default: (--(?:no-)?${name}(?:=\\S+)?)$`, 'm').exec(knownOptions)?.[1];
}

/**
 * Writes the bundle's modules as scripts that the launcher can run, each beside its code cache. Only a script can have
 * one, and of the formats for scripts only SystemJS's, which esbuild lacks, allows Yoga's top-level `await`.
 */
export async function writeChunks(modules: readonly OutputFile[], folder: string): Promise<void> {
  const sources = new Map(modules.map((module) => [path.basename(module.path), module.text]));
  const bundle = await rollup({
    input: 'entry.js',
    plugins: [{ name: 'chunks', resolveId: (id) => path.basename(id), load: (id) => sources.get(id) }],
    external: (id) => !sources.has(path.basename(id)),
    treeshake: false,
    preserveEntrySignatures: false,
  });
  const { output } = await bundle.generate({
    format: 'system',
    indent: false,
    hoistTransitiveImports: false,
    minifyInternalExports: true,
    manualChunks: chunkFor,
  });
  v8.setFlagsFromString(V8_FLAGS.tuned);
  for (const chunk of output) {
    if (chunk.type !== 'chunk') continue;
    const file = path.join(folder, chunk.fileName);
    const script = toAscii(`(function (System, require, chunkPath) {${chunk.code}})`);
    writeFileSync(file, script);
    writeFileSync(`${file}.cache`, codeCache(script, file));
  }
}

/** Each file costs time to open and link, so the modules that the same stages of start-up need go into one. */
function chunkFor(id: string, { getModuleInfo }: ManualChunkMeta): string | undefined {
  if (id === 'entry.js') return undefined;
  const users = new Set([id]);
  for (const user of users) for (const importer of getModuleInfo(user)?.importers ?? []) users.add(importer);
  if (users.has('entry.js')) return 'start';
  return STAGES.filter((stage) => [...users].some((user) => user.startsWith(`${stage}-`))).join('-') || undefined;
}

/** ASCII loads fastest, and takes half the memory. esbuild has escaped everything but regular expressions. */
function toAscii(source: string): string {
  return source.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Every function is compiled now, so that none is while a person waits. */
function codeCache(script: string, filename: string): Buffer {
  v8.setFlagsFromString('--no-lazy');
  const compiled = new vm.Script(script, { filename });
  v8.setFlagsFromString('--lazy');
  return compiled.createCachedData();
}
