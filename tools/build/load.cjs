#!/usr/bin/env node
// Runs the bundle beside this file from its bytecode. Another version of Node compiles it afresh.
const { readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const filename = __filename.replace(/js$/, 'bundle.js');
const cachedData = readFileSync(__filename.replace(/js$/, 'bytecode'));
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
script.runInThisContext()(require, module, __dirname);
