import { InputError, wholeNumber } from '@cairn/engine';
import type { LineReply } from '@cairn/protocol/gateway';
import { setTimeout } from 'node:timers/promises';
import { EXIT } from '../exit';
import { causeOf } from '@cairn/files';
import { Identities, NOBODY, type Identity } from './identities';
import { Line } from './line';
import { Screen } from './screen';

const RECONNECT_AFTER_MS = 500;
/** What is typed as a move, and not as a command. */
const MOVE = /^(?:(?:pick|move)\s+)?([-+\d{].*)$/i;

/** `cairn join HOST [PORT]`. */
export async function join(host: string, port: string): Promise<void> {
  if (/[/]|^[^:]+:\d+$/.test(host))
    throw new InputError(
      'give the host alone, and then any port, as in: cairn join example.org 19400',
    );
  await new Visit(host, wholeNumber(port, 'the port', 1, 65_535)).run();
}

/** A stay at a server, across as many connections as it takes. */
class Visit {
  private readonly screen = new Screen();
  private readonly identities: Identities;
  private identity: Identity;
  /** The remembered ticket that has just been sent. If the server does not know it, it is forgotten. */
  private proving: Identity | undefined;
  private line: Line | undefined;
  private readonly unsent: string[] = [];
  private isInputOver = false;
  private everConnected = false;
  /** How far a match has been told, the turn that is asked for, and a move that has had no answer. */
  private told = '';
  private turn: number | undefined;
  private unanswered: { turn: number; text: string } | undefined;

  constructor(
    private readonly host: string,
    private readonly port: number,
  ) {
    this.identities = new Identities(host, port);
    const free = this.identities.free();
    const names = free.map(({ name }) => name).filter(Boolean);
    // A guess between two could put somebody in their rival's seat.
    this.identity = (names.length < 2 && free[0]) || NOBODY;
    if (names.length > 1)
      this.screen.show(
        'info',
        `This account has played here as ${names.join(', ')}. To come back as one: name NICKNAME`,
      );
    this.identities.keep(this.identity);
    this.screen.input
      .on('line', (text) => this.type(text.trim()))
      .on('SIGINT', () => {
        this.screen.input.close();
        this.screen.show('info', 'Any seat is kept until its deadline: cairn join returns to it.');
        process.exit(EXIT.interrupted);
      })
      .on('close', () => {
        this.isInputOver = true;
        this.line?.finish();
      });
  }

  async run(): Promise<void> {
    for (;;) {
      const wasDismissed = await this.stay().catch((cause: unknown) => {
        if (!this.everConnected)
          throw new Error(`cannot join ${this.host}, port ${this.port}: ${causeOf(cause)}`, {
            cause,
          });
      });
      if (wasDismissed || (this.isInputOver && this.unsent.length === 0))
        return this.screen.input.close();
      if (this.line) this.screen.show('info', 'The connection is lost; coming back...');
      this.line = undefined;
      this.screen.setNote('offline');
      await setTimeout(RECONNECT_AFTER_MS * (0.5 + Math.random()));
    }
  }

  /** One connection. Resolves to true if the server has said goodbye. */
  private async stay(): Promise<boolean> {
    const line = new Line(this.host, this.port);
    for await (const reply of line.replies()) {
      if (this.line !== line) this.arrive(line, reply.text);
      else if (/^(UNAVAILABLE|TOO_FAST)$/.test(reply.refused ?? '') && this.identity.comeBack)
        return false;
      else this.hear(reply);
      if (reply.type === 'bye') return true;
    }
    return false;
  }

  private arrive(line: Line, greeting: string): void {
    const { comeBack, ticketLine } = this.identity;
    this.line = line;
    this.screen.setNote('');
    if (!comeBack) this.screen.show('info', greeting);
    else if (!this.everConnected)
      this.screen.show('info', 'Type help for the commands, or name NICKNAME to be somebody else.');
    this.everConnected = true;
    this.turn = undefined;
    this.proving = ticketLine ? this.identity : undefined;
    for (const text of new Set([ticketLine, comeBack].filter(Boolean))) line.send(text + this.told);
    for (const text of this.unsent.splice(0)) line.send(text);
    if (this.isInputOver) line.finish();
  }

  private hear(reply: LineReply): void {
    const { type, text, turn, refused } = reply;
    if (type === 'heartbeat') return;
    if (reply.matchId) this.told = ` --match ${reply.matchId} --after ${reply.seq}`;
    if (reply.comeBack !== undefined) this.become(reply.name, reply.comeBack);
    if (refused === 'NO_SUCH_MATCH') this.become(undefined, this.identity.ticketLine);
    if (refused === 'NO_TICKET' && this.proving) {
      this.identities.forget(this.proving);
      if (this.proving === this.identity) this.identity = NOBODY;
    }
    this.proving = undefined;

    if (type === 'ask') {
      this.turn = turn;
      this.screen.countDown(reply.deadlineInMs);
      // It is still asked for, so it was lost with the connection. Its turn number makes sending it again safe.
      if (this.unanswered && this.unanswered.turn === turn)
        return this.line?.send(`turn ${turn} ${this.unanswered.text}`);
    } else if (
      type === 'wait' ||
      type === 'end' ||
      type === 'bye' ||
      (type === 'moved' && turn === this.turn) ||
      reply.comeBack !== undefined
    ) {
      this.turn = undefined;
      this.screen.countDown(undefined);
    }
    if (type === 'end' || turn === this.unanswered?.turn) this.unanswered = undefined;
    if (text !== '')
      this.screen.show(type, type === 'news' && text.includes('\n') ? `\n${text}\n` : text);
  }

  private become(name: string | undefined, comeBack: string): void {
    const before = this.identity;
    this.identity = name
      ? { name, ticketLine: comeBack, comeBack }
      : comeBack
        ? { ...before, comeBack }
        : NOBODY;
    if (!name) this.identities.forget(before);
    else if (before.name !== name) this.identities.keep(before, 0);
    this.identities.keep(this.identity);
  }

  private type(typed: string): void {
    const turn = this.turn;
    const move = MOVE.exec(typed)?.[1];
    if (move !== undefined && turn !== undefined) {
      this.unanswered = { turn, text: move };
      return this.line
        ? this.line.send(`turn ${turn} ${move}`)
        : this.screen.show('info', 'That is sent as soon as the connection is back.');
    }
    const known = this.identities.named(/^name\s+(.+)/i.exec(typed)?.[1] ?? '');
    const text = known?.ticketLine ?? typed;
    this.proving ??= known;
    if (this.line) this.line.send(text);
    else this.unsent.push(text);
  }
}
