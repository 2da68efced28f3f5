export * from './bag';
export * from './bag-client';
export * from './batch';
export * from './gateway';
export * from './jobs';
export * from './one-move';
export * from './priority';
export * from './services';
