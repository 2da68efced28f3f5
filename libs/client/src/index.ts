export * from './bag-client';
export * from './gateway';
export * from './move-once';
