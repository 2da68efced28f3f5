import { GatewayError } from '@cairn/protocol';
import { LIMITS } from '../limits';

/** A door that is listening. */
export interface Door {
  port: number;
  close(): Promise<unknown>;
}

/** Counts the WebSocket and TCP connections that are open. */
export class Connections {
  private total = 0;
  private readonly byAddress = new Map<string, number>();

  /** Counts a connection until it closes, or else gives the reason to refuse it. */
  admit(
    address: string,
    connection: { once(event: 'close', listener: () => void): unknown },
  ): GatewayError | undefined {
    if (
      this.total >= LIMITS.connections ||
      (this.byAddress.get(address) ?? 0) >= LIMITS.connectionsPerAddress
    ) {
      const reason = `the limit is ${LIMITS.connections} connections, and ${LIMITS.connectionsPerAddress} from one address`;
      return new GatewayError('TOO_MANY_CONNECTIONS', reason);
    }
    this.count(address, 1);
    connection.once('close', () => this.count(address, -1));
    return undefined;
  }

  private count(address: string, change: number): void {
    const count = (this.byAddress.get(address) ?? 0) + change;
    this.total += change;
    if (count > 0) this.byAddress.set(address, count);
    else this.byAddress.delete(address);
  }
}
