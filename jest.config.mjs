import { readFileSync } from 'node:fs';

const { paths } = JSON.parse(readFileSync('tsconfig.base.json', 'utf8')).compilerOptions;
const libraries = Object.entries(paths).filter(([name]) => name.startsWith('@cairn/'));

export default {
  roots: ['apps', 'libs', 'tools'],
  testMatch: ['**/*.test.ts'],
  // A wait that gets nowhere fails sooner, and says what it waited for.
  testTimeout: 180_000,
  maxConcurrency: 2,
  maxWorkers: 2,
  modulePathIgnorePatterns: ['<rootDir>/tools/peers'],
  collectCoverageFrom: ['libs/**/*.ts', '!**/*.{d,fixture}.ts'],
  coverageReporters: ['text'],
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
