#!/usr/bin/env node
// Runs the bundle from V8's code cache, which takes a fraction of the time that compiling it does.
import fs = require('node:fs');
import path = require('node:path');
import vm = require('node:vm');

const filename = path.join(__dirname, 'bundle.js');
// A cache that another release of Node made is ignored, and the source compiled as usual.
const cachedData = fs.readFileSync(path.join(__dirname, 'bundle.cache'));
new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData }).runInThisContext()(require, filename);
