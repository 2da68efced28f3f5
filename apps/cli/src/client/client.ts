import type { Entry, Game, Header, Match, OptionValues, Plan, Seat } from '@cairn/engine';
import type { Failure, MatchSummary, Status, Update } from '@cairn/protocol';
import type { UserInput } from '../io/plan-match';
import type { SeatClient } from './seat-client';

/** A match that the user has asked for, with the options, files and answers that it was planned from. */
export interface MatchRequest extends UserInput {
  game: Game;
  plan: Plan;
  header: Header;
  options: OptionValues;
  paceMs: number;
  /** A gateway keeps back the log of a match with secrets, and sends each seat its news instead. */
  onNews?(seat: Seat, news: Update['news']): void;
}

export interface MatchReport extends MatchSummary {
  /** How many player processes committed a move. */
  workers: number;
  /** Why the game's code failed. A gateway gives it only to the operator. */
  failure?: Failure;
}

/** The command's connection to running services, either directly through their Redis or through a gateway. */
export interface DeploymentClient {
  /** What messages call the deployment. */
  name: string;
  pollEveryMs: number;
  /** `problem` is set if the deployment cannot accept writes. */
  status(): Promise<Status & { problem?: string }>;
  matches(): Promise<MatchSummary[]>;
  match(matchId: string): Promise<MatchReport | undefined>;
  header(matchId: string): Promise<Header>;
  /** Returns the entries after the first `length`. It retries during an outage. */
  log(matchId: string, length: number): Promise<{ entries: Entry[]; more: boolean }>;
  /** Returns the match's final header. A gateway chooses the id itself, so it has to start the match here. */
  prepare(request: MatchRequest): Promise<Header>;
  /** Starts the match, unless `prepare` has already done so. */
  start(request: MatchRequest): Promise<void>;
  /** Connects to a seat of that match. The caller keeps `match` up to date with the log until `ended` aborts. */
  seat(request: MatchRequest, match: Match, seat: Seat, ended: AbortSignal): SeatClient;
  /** Returns false if the match had already ended. */
  stop(matchId: string): Promise<boolean>;
  close(): void;
}
