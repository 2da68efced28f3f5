export * from './repeat';
export * from './service';
export * from './settings';
