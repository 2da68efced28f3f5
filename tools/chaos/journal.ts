/** What a client was told of one move. */
export interface Answered {
  matchId: string;
  seat: number;
  turn: number;
  action: unknown;
  /** Undefined if the move was confirmed. */
  refused?: string;
  /** For a move that went to the bag service. */
  attempt?: string;
  /** Whether it was sent under a lease whose release had been answered. */
  withoutLease?: boolean;
}

/** The turns that a player service was answered for in one stint. */
export interface Stint {
  matchId: string;
  seat: number;
  answered: [from: number, to: number][];
}

/** Every answer that any client got. It is written before the logs are read, and knows nothing of them. */
export class Journal {
  readonly moves: Answered[] = [];
  readonly stints: Stint[] = [];
  /** The matches whose creation was confirmed. */
  readonly created = new Set<string>();
  /** The results that clients were told, by match. */
  readonly results: { matchId: string; status: string }[] = [];

  /** Takes a line of a service's log. One that was cut short by a kill is passed over. */
  overhear(line: string): void {
    if (line.endsWith('"msg":"stint ended"}')) this.stints.push(JSON.parse(line));
  }
}
