export * from './question';
export * from './table';
export * from './view';
