export * from './game-module';
export { MAX_JSON_LENGTH } from './guard';
export * from './own-game';
export * from './registry';
export { Interrupted, runRules, runTasks, STRATEGY_LIMIT_MS, type RulesTask } from './time-limit';
