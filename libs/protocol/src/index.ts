export * from './bag';
export * from './batch';
export * from './gateway';
export * from './jobs';
export * from './priority';
export * from './services';
