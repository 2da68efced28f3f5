import { readFileSync } from 'node:fs';

const { paths } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8')).compilerOptions;
const libraries = Object.entries(paths).filter(([name]) => name.startsWith('@cairn/'));

export default {
  roots: ['apps', 'libs', 'tools'],
  testMatch: ['**/*.test.ts'],
  // This is a last resort: `until` gives up sooner, and says what it was waiting for.
  testTimeout: 180_000,
  maxConcurrency: 2,
  maxWorkers: 2,
  // Jest's sandbox makes every read of a global slow, and the games call `Math` in their inner loops.
  sandboxInjectedGlobals: ['Math'],
  modulePathIgnorePatterns: ['<rootDir>/tools/peers'],
  collectCoverageFrom: ['libs/**/*.ts', '!**/*.{d,fixture}.ts'],
  coverageReporters: ['text'],
  testSequencer: './tools/jest/slow-first.mjs',
  globalSetup: './tools/jest/set-up.mjs',
  moduleNameMapper: Object.fromEntries(
    libraries.map(([name, [path]]) => [
      `^${name.replace('*', '(.*)')}$`,
      `<rootDir>/${path.replace('*', '$1')}`,
    ]),
  ),
  transform: {
    '\\.ts$': ['@swc/jest', { jsc: { parser: { syntax: 'typescript' }, target: 'es2023' } }],
    '\\.lua$': './tools/jest/lua-as-text.mjs',
  },
};
