import { InputError, wholeNumber } from '@cairn/engine';
import type { LineReply } from '@cairn/protocol/gateway';
import { setTimeout } from 'node:timers/promises';
import { EXIT } from '../exit';
import { causeOf } from '@cairn/files';
import { Identities, NOBODY, type Identity } from './identities';
import { Connection } from './connection';
import { Screen } from './screen';

const RECONNECT_AFTER_MS = 500;
/** Matches input that is a move rather than a command. */
const MOVE = /^(?:(?:pick|move)\s+)?([-+\d{].*)$/i;

/** `cairn join HOST [PORT]`. */
export async function join(host: string, port: string): Promise<void> {
  if (/[/]|^[^:]+:\d+$/.test(host))
    throw new InputError(
      'give the host alone, and then any port, as in: cairn join example.org 19400',
    );
  await new Session(host, wholeNumber(port, 'the port', 1, 65_535)).run();
}

/** The user's session with a server. It reconnects whenever the connection drops. */
class Session {
  private readonly screen = new Screen();
  private readonly identities: Identities;
  private identity: Identity;
  /** The saved identity whose ticket has just been sent. It is deleted if the server rejects the ticket. */
  private signingIn: Identity | undefined;
  private connection: Connection | undefined;
  private readonly unsent: string[] = [];
  private isInputOver = false;
  private everConnected = false;
  /** The flags that resume the match after the last message that was shown. */
  private resumeFlags = '';
  private turn: number | undefined;
  private unanswered: { turn: number; text: string } | undefined;

  constructor(
    private readonly host: string,
    private readonly port: number,
  ) {
    this.identities = new Identities(host, port);
    const unused = this.identities.unused();
    const names = unused.map(({ name }) => name).filter(Boolean);
    // With two saved nicknames, guessing could put the user in their opponent's seat.
    this.identity = (names.length < 2 && unused[0]) || NOBODY;
    if (names.length > 1)
      this.screen.show(
        'info',
        `This account has played here as ${names.join(', ')}. To come back as one: name NICKNAME`,
      );
    this.identities.save(this.identity);
    this.screen.input
      .on('line', (text) => this.onInput(text.trim()))
      .on('SIGINT', () => {
        this.screen.input.close();
        this.screen.show('info', 'Your seat is kept until its deadline. Run cairn join to return.');
        process.exit(EXIT.interrupted);
      })
      .on('close', () => {
        this.isInputOver = true;
        this.connection?.finish();
      });
  }

  async run(): Promise<void> {
    for (;;) {
      const hasEnded = await this.runConnection().catch((cause: unknown) => {
        if (!this.everConnected)
          throw new Error(`cannot join ${this.host}, port ${this.port}: ${causeOf(cause)}`, {
            cause,
          });
      });
      if (hasEnded || (this.isInputOver && this.unsent.length === 0))
        return this.screen.input.close();
      if (this.connection) this.screen.show('info', 'The connection is lost; coming back...');
      this.connection = undefined;
      this.screen.setNote('offline');
      await setTimeout(RECONNECT_AFTER_MS * (0.5 + Math.random()));
    }
  }

  /** Runs one connection. Resolves to true if the server has ended the session. */
  private async runConnection(): Promise<boolean> {
    const connection = new Connection(this.host, this.port);
    for await (const reply of connection.replies()) {
      if (this.connection !== connection) this.onConnected(connection, reply.text);
      else if (/^(UNAVAILABLE|TOO_FAST)$/.test(reply.refused ?? '') && this.identity.comeBack)
        return false;
      else this.onReply(reply);
      if (reply.type === 'bye') return true;
    }
    return false;
  }

  private onConnected(connection: Connection, greeting: string): void {
    const { comeBack, ticketLine } = this.identity;
    this.connection = connection;
    this.screen.setNote('');
    if (!comeBack) this.screen.show('info', greeting);
    else if (!this.everConnected)
      this.screen.show('info', 'Type help for the commands, or name NICKNAME to be somebody else.');
    this.everConnected = true;
    this.turn = undefined;
    this.signingIn = ticketLine ? this.identity : undefined;
    for (const text of new Set([ticketLine, comeBack].filter(Boolean)))
      connection.send(text + this.resumeFlags);
    for (const text of this.unsent.splice(0)) connection.send(text);
    if (this.isInputOver) connection.finish();
  }

  private onReply(reply: LineReply): void {
    const { type, text, turn, refused } = reply;
    if (type === 'heartbeat') return;
    if (reply.matchId) this.resumeFlags = ` --match ${reply.matchId} --after ${reply.seq}`;
    if (reply.comeBack !== undefined) this.setIdentity(reply.name, reply.comeBack);
    if (refused === 'NO_SUCH_MATCH') this.setIdentity(undefined, this.identity.ticketLine);
    if (refused === 'NO_TICKET' && this.signingIn) {
      this.identities.forget(this.signingIn);
      if (this.signingIn === this.identity) this.identity = NOBODY;
    }
    this.signingIn = undefined;

    if (type === 'ask') {
      this.turn = turn;
      this.screen.countDown(reply.deadlineInMs);
      // The server asks for this turn again, so the move was lost. The turn number makes a retry idempotent.
      if (this.unanswered && this.unanswered.turn === turn)
        return this.connection?.send(`turn ${turn} ${this.unanswered.text}`);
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

  private setIdentity(name: string | undefined, comeBack: string): void {
    const before = this.identity;
    this.identity = name
      ? { name, ticketLine: comeBack, comeBack }
      : comeBack
        ? { ...before, comeBack }
        : NOBODY;
    if (!name) this.identities.forget(before);
    else if (before.name !== name) this.identities.save(before, 0);
    this.identities.save(this.identity);
  }

  private onInput(typed: string): void {
    const turn = this.turn;
    const move = MOVE.exec(typed)?.[1];
    if (move !== undefined && turn !== undefined) {
      this.unanswered = { turn, text: move };
      return this.connection
        ? this.connection.send(`turn ${turn} ${move}`)
        : this.screen.show('info', 'Your move will be sent as soon as the connection is back.');
    }
    const known = this.identities.named(/^name\s+(.+)/i.exec(typed)?.[1] ?? '');
    const text = known?.ticketLine ?? typed;
    this.signingIn ??= known;
    if (this.connection) this.connection.send(text);
    else this.unsent.push(text);
  }
}
