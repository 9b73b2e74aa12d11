import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import v8 from 'node:v8';
import vm from 'node:vm';
import type { OutputFile } from 'esbuild';

/** The command mostly waits, and works in short bursts, which V8's defaults do not expect. */
const TUNING = [
  // Optimising Yoga, and all that is merely warm, costs more than it saves.
  '--interrupt-budget=500000',
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
  '--wasm-lazy-validation',
  // So does collecting a small heap often, from several threads, or once more after start-up.
  '--semi-space-growth-factor=4',
  '--no-parallel-scavenge',
  '--no-memory-reducer-for-small-heaps',
];

const knownOptions = execFileSync(process.execPath, ['--v8-options'], { encoding: 'utf8' });

/** Those that this V8 has. It complains of any other. */
export const V8_FLAGS = TUNING.filter((flag) =>
  knownOptions.includes(`--${flag.replace(/^--(no-)?|=.*/g, '')} (`),
).join(' ');

/** Writes each of the bundle's modules as a script that the launcher can run, beside its code cache. */
export function writeChunks(modules: readonly OutputFile[]): void {
  v8.setFlagsFromString(V8_FLAGS);
  for (const { path, text } of modules) {
    const script = toAscii(toScript(text));
    writeFileSync(path, script);
    writeFileSync(`${path}.cache`, codeCache(script, path));
  }
}

/** Only a script can have a code cache. Imports are copied and not live, which suits modules that export no `let`. */
function toScript(module: string): string {
  const body = module
    .replace(/\bimport\{([^}]*)\}from("\.\/[\w-]+\.js")/g, (_, names: string, from: string) => {
      return `const{${names.replaceAll(' as ', ':')}}=await loadChunk(${from})`;
    })
    .replace(/\bimport("\.\/[\w-]+\.js")/g, 'await loadChunk($1)')
    .replace(/\bimport\(("\.\/[\w-]+\.js")\)/g, 'loadChunk($1)')
    .replace(
      /\bexport\{([^}]*)\};$/m,
      (_, names: string) => `return{${names.replace(/([\w$]+) as ([\w$]+)/g, '$2:$1')}};`,
    );
  return `(async function(require,loadChunk,chunkPath){"use strict";${body}\n})`;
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
