export * from './bag-client';
export * from './gateway';
export * from './one-move';
