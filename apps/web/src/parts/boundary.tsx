import { Component, type ReactNode } from 'react';
import { Problem } from './states';

/** Shows a fault of the page, or a part of it that would not load, in place of a blank screen. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <>
        <h1>This page could not be shown</h1>
        <p>If the server was away or has been upgraded, reloading mends it.</p>
        <Problem error={this.state.error} />
        <button onClick={() => location.reload()}>Reload</button>
      </>
    );
  }
}
