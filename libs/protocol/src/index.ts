export * from './bag';
export * from './bag-client';
export * from './batch';
export * from './jobs';
export * from './services';
