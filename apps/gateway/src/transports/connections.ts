import { GatewayError } from '@cairn/protocol';
import { LIMITS } from '../limits';

/** A server that is listening. */
export interface Listener {
  port: number;
  close(): Promise<unknown>;
}

interface Connection {
  once(event: 'close', listener: () => void): unknown;
}

/** Counts the WebSocket and TCP connections that are open. */
export class Connections {
  private total = 0;
  /** By address, or by the hash of a secret. */
  private readonly counts = new Map<string, number>();

  /** Counts a connection until it closes, or returns the error to refuse it with. */
  admit(address: string, connection: Connection): GatewayError | undefined {
    if (this.total >= LIMITS.connections || this.countOf(address) >= LIMITS.connectionsPerAddress) {
      const reason = `the limit is ${LIMITS.connections} connections, and ${LIMITS.connectionsPerAddress} from one address`;
      return new GatewayError('TOO_MANY_CONNECTIONS', reason);
    }
    this.track(address, connection);
    return undefined;
  }

  /**
   * Admits a connection that `admit` refused if its secret is under its own limit. Returns whether
   * it did.
   */
  admitBySecret(hash: string, connection: Connection): boolean {
    if (this.countOf(hash) >= LIMITS.connectionsPerSecret) return false;
    this.track(hash, connection);
    return true;
  }

  private countOf(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  private track(key: string, connection: Connection): void {
    const change = (by: number): void => {
      this.total += by;
      if (this.countOf(key) + by > 0) this.counts.set(key, this.countOf(key) + by);
      else this.counts.delete(key);
    };
    change(1);
    connection.once('close', () => change(-1));
  }
}
