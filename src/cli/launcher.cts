#!/usr/bin/env node
// Runs the command's chunks from V8's code cache, which takes a fraction of the time that compiling them does.
import fs = require('node:fs');
import path = require('node:path');
import v8 = require('node:v8');
import vm = require('node:vm');

// Given by the build. V8 takes a cache only under the version and the flags that it was saved with.
declare const V8_FLAGS: string;
declare const V8_VERSION: string;

// That goes for Node's own caches too, so its modules are loaded before the flags change.
for (const name of ['child_process', 'fs/promises', 'os', 'perf_hooks', 'stream/promises', 'timers/promises', 'tty']) {
  require(`node:${name}`);
}
if (process.versions.v8 === V8_VERSION) v8.setFlagsFromString(V8_FLAGS);

const chunks = new Map<string, Promise<unknown>>();

function loadChunk(name: string): Promise<unknown> {
  const exports = chunks.get(name) ?? runChunk(path.join(__dirname, 'chunks', name));
  chunks.set(name, exports);
  return exports;
}

function runChunk(filename: string): Promise<unknown> {
  // A cache that another release of Node made is ignored, and the source compiled as usual.
  const cachedData = fs.readFileSync(`${filename}.cache`);
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  return script.runInThisContext()(require, loadChunk, filename);
}

void loadChunk('./entry.js');
