export * from './ask';
export * from './check';
export * from './conformance';
export * from './errors';
export * from './files';
export type * from './game';
export * from './header';
export * from './lines';
export * from './lists';
export * from './local';
export * from './log';
export * from './match';
export * from './names';

export * from './random';
export * from './record';
export type * from './rules';
export * from './strategy';
export * from './text';
