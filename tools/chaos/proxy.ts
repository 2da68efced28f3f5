import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Server, type Socket } from 'node:net';

/** A TCP proxy on the loopback address, whose connections can be cut or black-holed. */
export class Proxy {
  private readonly pairs = new Set<[outer: Socket, inner: Socket]>();
  private readonly server: Server;

  private constructor(targetPort: number) {
    this.server = createServer({ noDelay: true }, (outer) => {
      const pair: [Socket, Socket] = [
        outer,
        connect({ port: targetPort, host: '127.0.0.1', noDelay: true }),
      ];
      this.pairs.add(pair);
      for (const socket of pair)
        socket.on('error', () => undefined).on('close', () => this.end(pair));
      outer.pipe(pair[1]).pipe(outer);
    });
  }

  static async start(targetPort: number): Promise<Proxy> {
    const proxy = new Proxy(targetPort);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  cut(): void {
    for (const pair of this.pairs) this.end(pair);
  }

  /** Makes the open connections silently drop all data. Resolves once their clients have closed them all. */
  async blackHole(): Promise<void> {
    const abandoned = [...this.pairs].map(([outer, inner]) => {
      outer.unpipe(inner).resume();
      inner.unpipe(outer).resume();
      return new Promise((resolve) => outer.on('close', resolve));
    });
    await Promise.all(abandoned);
  }

  close(): void {
    this.server.close();
    this.cut();
  }

  private end(pair: [Socket, Socket]): void {
    this.pairs.delete(pair);
    for (const socket of pair) socket.destroy();
  }
}
