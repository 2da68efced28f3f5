import {
  firstIssue,
  grouped,
  parseJson,
  quote,
  type Fault,
  type Move,
  type Prompt,
  type Refusal,
  type Rules,
  type Seat,
} from '@cairn/engine';
import * as z from 'zod';
import { isTooDeep, MAX_JSON_DEPTH } from '../json';
import {
  actLine,
  DEFAULT_MOVE_TIMEOUT_MS,
  endLine,
  helloLine,
  type Ending,
  type Setting,
} from './lines';
import { programOf } from './named';
import { Failure, Program } from './program';

const READY_WITHIN_MS = 10_000;
const MAX_FAULTS_RUNNING = 3;
const CATCH_UP_TIMEOUTS = 3;
/** For each bot, in a match or in a whole series. */
export const MAX_STDERR_LENGTH = 1024 * 1024;

const readySchema = z.object({ type: z.literal('ready') });
const answerSchema = z.object({
  id: z.int(),
  action: z.unknown().optional(),
  error: z.string().optional(),
});

export type Faults = Record<Fault, number>;

/** A fault, as a bot's author is told of it. */
export interface FaultReport {
  seat: Seat;
  turn: number;
  fault: Fault;
  cause: string;
}

export interface Listener {
  onStderr?(seat: Seat, text: string): void;
  onFirstFault?(faultReport: FaultReport): void;
}

/** What came of asking a bot. */
export type Answer = { action: unknown } | Failure;

/** Offers a move to the match, and resolves to the rules' refusal if there is one. */
export type Submit = (
  move: Pick<Move, 'action' | 'fault'>,
) => Refusal | undefined | Promise<Refusal | undefined>;

/** Programs that have finished a match with no fault, and can play another, by strategy and seat. */
export type IdlePrograms = Map<string, Program>;

/** A user's bot in one seat of one match. Whatever it does, its seat moves. */
export class Bot {
  readonly faults: Faults = { timeout: 0, crash: 0, illegal: 0 };
  firstFault: FaultReport | undefined;
  private faultsRunning = 0;
  /** The turn whose answer has not come. */
  private owedTurn: number | undefined;
  private hasMoved = false;
  private isEndedForFaults = false;
  private isDismissed = false;
  private readonly program: Program;

  constructor(
    private readonly strategy: string,
    private readonly rules: Rules,
    private readonly setting: Setting,
    private readonly seat: Seat,
    private readonly listener: Listener,
    private readonly idlePrograms?: IdlePrograms,
  ) {
    this.program = idlePrograms?.get(this.place) ?? new Program(programOf(strategy).command);
    idlePrograms?.delete(this.place);
    this.program.onLine = (line) => {
      if (
        this.owedTurn !== undefined &&
        answerSchema.safeParse(parseJson(line)).data?.id === this.owedTurn
      )
        this.owedTurn = undefined;
    };
    let kept = 0;
    this.program.onStderr = (text) => {
      if (kept < MAX_STDERR_LENGTH)
        listener.onStderr?.(seat, text.slice(0, MAX_STDERR_LENGTH - kept));
      kept += text.length;
    };
  }

  /** Whether its seat's result is not its own: it was ended for its faults, or it had faults and made no legal move. */
  get hasForfeited(): boolean {
    return this.isEndedForFaults || (this.firstFault !== undefined && !this.hasMoved);
  }

  /** Resolves when it is ready, or to why it is not. Its time to start counts against no move. */
  async greet(): Promise<Failure | undefined> {
    const { program } = this;
    program.tell(helloLine(this.setting, this.seat));
    const isReady = await program.hear(
      (line) => readySchema.safeParse(parseJson(line)).data,
      READY_WITHIN_MS,
    );
    if (!isReady && !this.isDismissed)
      program.kill(
        this.timedOut(
          `it did not answer hello with {"type":"ready"} within ${READY_WITHIN_MS / 1000} s`,
        ),
      );
    return program.failure;
  }

  async ask(prompt: Prompt): Promise<Answer> {
    const forced = this.rules.forcedAction?.(prompt.view);
    if (forced !== undefined) return { action: forced };
    const { program, setting } = this;
    const { moveTimeoutMs = DEFAULT_MOVE_TIMEOUT_MS } = setting;
    // One slow move is one fault, so it has some time to finish that before the next is timed.
    // It gets the same time when a turn is asked again, since the two answers will have the same id.
    const mayCatchUp = this.faultsRunning === 1 || this.owedTurn === prompt.turn;
    if (this.owedTurn !== undefined && mayCatchUp && !this.isDismissed)
      await program.hear(
        () => (this.owedTurn === undefined ? true : undefined),
        CATCH_UP_TIMEOUTS * moveTimeoutMs,
      );
    if (this.isDismissed) return new Failure('timeout', 'the match is over');

    this.owedTurn = prompt.turn;
    program.tell(actLine(setting, prompt));
    const answer = await program.hear((line) => this.read(line, prompt.turn), moveTimeoutMs);
    if (answer) this.owedTurn = undefined;
    return answer ?? this.timedOut(`no answer within ${grouped(moveTimeoutMs)} ms`);
  }

  /** Ends any wait for it. From then on it makes no move, and no fault. */
  dismiss(): void {
    this.isDismissed = true;
    this.program.stopWaiting();
  }

  /** Submits the bot's answer, or the default action if it gave none or the rules refuse it. */
  async move({ turn, view }: Prompt, answer: Answer, submit: Submit): Promise<void> {
    if (this.isDismissed) return;
    const failure = answer instanceof Failure ? answer : illegal(await submit(answer));
    if (!failure) {
      this.faultsRunning = 0;
      this.hasMoved ||= this.rules.forcedAction?.(view) === undefined;
      return;
    }
    this.count(turn, failure);
    const refusal = await submit({ action: this.rules.defaultAction(view), fault: failure.fault });
    if (refusal)
      throw new Error(
        `the default action of ${this.rules.name} is refused: ${refusal.rule}: ${refusal.reason}`,
      );
  }

  /** Tells it the result, if there is one, and ends its process or keeps that as a spare. */
  async end(ending?: Ending): Promise<void> {
    this.dismiss();
    if (ending) this.program.tell(endLine(ending));
    const isFit = !this.firstFault && !this.program.failure && programOf(this.strategy).isReusable;
    if (this.idlePrograms && isFit) this.idlePrograms.set(this.place, this.program);
    else await this.program.close();
  }

  private get place(): string {
    return `${this.seat} ${this.strategy}`;
  }

  private timedOut(cause: string): Failure {
    const { unfinishedLine } = this.program;
    const hint = `; it wrote ${quote(unfinishedLine, 80)} with no line end, and every answer must end with a newline`;
    return new Failure('timeout', unfinishedLine === '' ? cause : cause + hint);
  }

  private read(line: string, turn: number): Answer | undefined {
    const { data } = answerSchema.safeParse(parseJson(line));
    // It is the answer to a move for which it was late.
    if (data && data.id < turn) return undefined;
    if (data?.id !== turn)
      return new Failure(
        'illegal',
        `BAD_LINE: it wrote ${quote(line, 80)} where {"id":${turn},"action":...} was due; all else belongs on standard error`,
      );
    if (data.error !== undefined) return new Failure('crash', `it threw ${quote(data.error, 200)}`);
    if (isTooDeep(data.action))
      return new Failure(
        'illegal',
        `BAD_ACTION: its action is nested more than ${MAX_JSON_DEPTH} levels deep`,
      );
    const { data: action, error } = this.rules.action.safeParse(data.action);
    if (!error) return { action };
    const given =
      data.action === undefined
        ? 'its answer has no "action"'
        : `in ${quote(JSON.stringify(data.action), 80)}, ${firstIssue(error)}`;
    return new Failure(
      'illegal',
      `BAD_ACTION: ${given}; cairn describe gives the forms of an action`,
    );
  }

  private count(turn: number, failure: Failure): void {
    if (this.faultsRunning >= MAX_FAULTS_RUNNING) return;
    this.faults[failure.fault]++;
    if (++this.faultsRunning === MAX_FAULTS_RUNNING) this.program.kill(failure);
    this.isEndedForFaults ||=
      this.faultsRunning === MAX_FAULTS_RUNNING || failure === this.program.failure;
    if (this.firstFault) return;
    this.firstFault = { seat: this.seat, turn, ...failure };
    this.listener.onFirstFault?.(this.firstFault);
  }
}

function illegal(refusal: Refusal | undefined): Failure | undefined {
  return refusal && new Failure('illegal', `${refusal.rule}: ${refusal.reason}`);
}
