export * from './deadlines';
export * from './executors';
export { HEALTH_CONTENT_TYPE } from './health';
export * from './load-match';
export * from './repeat';
export * from './service';
export * from './settings';
export * from './time-slices';
