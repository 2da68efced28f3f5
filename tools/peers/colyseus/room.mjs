import { Room } from '@colyseus/core';
import { schema, StateView, t } from '@colyseus/schema';
import { SEATS, setUp, takeTurn } from '../pebbles.mjs';

const Player = schema({ hand: t.array('uint8').view(), turns: t.uint32() }, 'Player');
const Match = schema({ players: t.array(Player), winner: t.string() }, 'Match');

/**
 * Colyseus at its fastest: each move gets its reply at once, changes of state go out together at
 * the default patch rate of one in 50 ms, and nothing is stored.
 */
export class PebblesRoom extends Room {
  maxClients = SEATS;
  state = new Match();
  /** Outside `state`, since no client may see the bags. */
  #table = setUp(Math.random);

  /** @returns {void} */
  onCreate() {
    this.onMessage('discard', (client, slot) => this.#discard(client, slot));
  }

  /**
   * @param {import('@colyseus/core').Client} client
   * @returns {void}
   */
  onJoin(client) {
    const seat = this.state.players.length;
    const player = new Player({ turns: 0 });
    player.hand.push(...this.#table.players[seat].hand);
    this.state.players.push(player);
    client.userData = { seat };
    // A hand is sent only to the client whose view holds its player.
    client.view = new StateView();
    client.view.add(player);
  }

  /**
   * @param {import('@colyseus/core').Client} client
   * @param {unknown} slot
   * @returns {number} The pebble drawn, so that the client knows its hand before the next patch.
   */
  #discard({ sessionId, userData: { seat } }, slot) {
    if (this.state.winner) throw new Error('The match is over.');
    const turn = takeTurn(this.#table, seat, slot, Math.random);
    if (!turn) throw new Error(`The server refused a move: a hand has no slot ${slot}.`);
    const player = this.state.players[seat];
    player.hand[slot] = turn.drawn;
    player.turns++;
    if (turn.won) this.state.winner = sessionId;
    return turn.drawn;
  }
}
