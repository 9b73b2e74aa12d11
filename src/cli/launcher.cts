#!/usr/bin/env node
// Runs the command's chunks from V8's code cache, which takes a fraction of the time that compiling them does.
import fs = require('node:fs');
import path = require('node:path');
import v8 = require('node:v8');
import vm = require('node:vm');

// Given by the build. V8 takes a cache only under the version and the flags that it was saved with.
declare const V8_FLAGS: { readonly tuned: string; readonly usual: string };
declare const V8_VERSION: string;

function setFlags(flags: string): void {
  if (process.versions.v8 === V8_VERSION) v8.setFlagsFromString(flags);
}

// A young heap that grows fast saves time while code loads. After that it would only take memory.
const slowHeapGrowth = setTimeout(setFlags, 100, '--semi-space-growth-factor=2').unref();

function tune(): void {
  setFlags(V8_FLAGS.tuned);
  slowHeapGrowth.refresh();
}

const required = new Set<string>();

/** Node's own modules have caches too, which were saved under V8's usual flags. */
function requireUntuned(name: string): unknown {
  if (required.has(name)) return require(name);
  required.add(name);
  setFlags(V8_FLAGS.usual);
  try {
    return require(name);
  } finally {
    tune();
  }
}

type Exports = Record<string, unknown>;

/** What a chunk in SystemJS's format passes to `System.register`. */
type Declare = (
  setExports: (nameOrValues: string | Exports, value?: unknown) => unknown,
  context: { import: typeof loadChunk },
) => { setters?: ((imported: Exports) => void)[]; execute(): unknown };

const chunks = new Map<string, Promise<Exports>>();
/** Who is told when one of a chunk's exports changes. */
const importers = new Map<Exports, ((imported: Exports) => void)[]>();

function loadChunk(name: string): Promise<Exports> {
  const exports = chunks.get(name) ?? runChunk(path.join(__dirname, 'chunks', name));
  chunks.set(name, exports);
  return exports;
}

async function runChunk(filename: string): Promise<Exports> {
  // Codex's replies are not kept waiting until all the code has loaded.
  await new Promise(setImmediate);
  tune();
  // A cache that another release of Node made is ignored, and the source compiled as usual.
  const cachedData = fs.readFileSync(`${filename}.cache`);
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const [imports, declare] = await new Promise<[string[], Declare]>((resolve) => {
    script.runInThisContext()(
      { register: (...given: [string[], Declare]) => resolve(given) },
      requireUntuned,
      filename,
    );
  });
  const exports: Exports = {};
  const { setters = [], execute } = declare(
    (name, value) => {
      if (typeof name === 'string') exports[name] = value;
      else Object.assign(exports, name);
      for (const setter of importers.get(exports) ?? []) setter(exports);
      return value;
    },
    { import: loadChunk },
  );
  for (const [index, name] of imports.entries()) {
    const imported = await loadChunk(name);
    const setter = setters[index];
    setter?.(imported);
    if (setter) importers.set(imported, [...(importers.get(imported) ?? []), setter]);
  }
  await execute();
  return exports;
}

void loadChunk('./entry.js');
