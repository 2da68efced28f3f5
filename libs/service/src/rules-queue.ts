import type { Game } from '@cairn/engine';
import { runTasks, type RulesTask } from '@cairn/loader';
import type { TimeSlices } from './time-slices';

/** Runs calls of games' rules in order, in time slices. The calls of one slice share one time limit. */
export class RulesQueue {
  private tasks: RulesTask[] = [];
  private isServing = false;

  constructor(private readonly slices: TimeSlices) {}

  /** Like `runRules`, but it waits for its turn. `work` must do no I/O. */
  run<Result>(game: Game, work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.tasks.push({ game, work, resolve, reject });
      if (!this.isServing) void this.serve();
    });
  }

  private async serve(): Promise<void> {
    this.isServing = true;
    while (this.tasks.length > 0) {
      await this.slices.next();
      this.tasks = this.tasks.slice(runTasks(this.tasks, () => this.slices.isUsedUp));
    }
    this.isServing = false;
  }
}
