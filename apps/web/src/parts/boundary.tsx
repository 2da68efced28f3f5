import { Component, useEffect, type ReactElement, type ReactNode } from 'react';
import { isGatewayUp } from '../address';
import { Offline, Problem } from './states';

const TRY_EVERY_MS = 1000;
/** If a reload has not helped, the next one waits this long. */
const RELOAD_GAP_MS = 5000;

/** The errors of scripts and styles that could not be fetched. Vite announces each before it throws it. */
const failedLoads = new WeakSet<Error>();
addEventListener('vite:preloadError', ({ payload }) => failedLoads.add(payload));

/** Shows a fault of the page, or a part of it that would not load, in place of a blank screen. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    if (failedLoads.has(error)) return <ReloadWhenUp />;
    return (
      <>
        <h1>This page could not be shown</h1>
        <Problem error={error} />
        <button onClick={() => location.reload()}>Reload</button>
      </>
    );
  }
}

/** Only a reload helps, because a browser remembers a failed import, and an upgrade renames the scripts. */
function ReloadWhenUp(): ReactElement {
  useEffect(() => {
    let isShown = true;
    const timer = setInterval(() => {
      if (Date.now() - (history.state?.reloadedAtMs ?? 0) < RELOAD_GAP_MS) return;
      void isGatewayUp(RELOAD_GAP_MS).then((isUp) => {
        if (!isUp || !isShown) return;
        history.replaceState({ ...history.state, reloadedAtMs: Date.now() }, '');
        location.reload();
      });
    }, TRY_EVERY_MS);
    return () => {
      isShown = false;
      clearInterval(timer);
    };
  }, []);
  return (
    <>
      <h1>Waiting for the server</h1>
      <Offline />
    </>
  );
}
