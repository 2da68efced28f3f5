import { parseJson } from '@cairn/engine';
import { useLayoutEffect, useMemo, useRef, type ReactElement, type SyntheticEvent } from 'react';
import stringifySorted from 'safe-stable-stringify';
import type { Turn } from '../scene';
import css from './drawing.css?inline';
import { sheetOf, type SafePicture } from './sanitise';
import { describeAction } from './words';

const BASE_SHEET = sheetOf(css);

const shapesIn = (svg: Element): SVGElement[] => [
  ...svg.querySelectorAll<SVGElement>('[data-action]'),
];
const actionOf = (shape: SVGElement): unknown => parseJson(shape.dataset['action']!) ?? undefined;
const titleOf = (element: Element): string | undefined =>
  element.getAttribute('aria-label')?.trim() ||
  element.querySelector(':scope > title')?.textContent.trim();

/**
 * Shows a game's own picture. During the viewer's `turn`, each shape with a `data-action` is a button.
 * A shadow root keeps the picture's ids, classes and styles apart from the page's.
 */
export function Drawing({
  picture,
  turn,
}: {
  picture: SafePicture;
  turn: Turn | undefined;
}): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  /** The `data-action` of the shape that last had the focus. */
  const focused = useRef<string>(undefined);
  const [isTurn, listed] = [!!turn, turn?.actionSchema ? undefined : turn?.actions];
  const legal = useMemo(
    () => listed && new Set(listed.map((each) => stringifySorted(each))),
    [listed],
  );

  useLayoutEffect(() => {
    const root = host.current!.shadowRoot ?? host.current!.attachShadow({ mode: 'open' });
    const active = root.activeElement as SVGElement | null;
    if (active) focused.current = active.dataset['action'];
    // The focus waits on the frame while there is no button, and then returns to the same shape.
    if (active) frame.current!.focus({ preventScroll: true });

    const { svg, sheet } = picture;
    if (root.firstChild !== svg) {
      root.adoptedStyleSheets = [sheet, BASE_SHEET];
      root.replaceChildren(svg);
      fitToFrame(svg);
    }
    const buttons = shapesIn(svg).filter((shape) => {
      const action = actionOf(shape);
      const isPlayable =
        isTurn && action !== undefined && (legal?.has(stringifySorted(action)) ?? true);
      shape.setAttribute('role', isPlayable ? 'button' : 'img');
      shape.setAttribute('aria-label', titleOf(shape) || describeAction(action));
      if (isPlayable) shape.setAttribute('tabindex', '0');
      else shape.removeAttribute('tabindex');
      return isPlayable;
    });
    svg.setAttribute('role', shapesIn(svg).length > 0 ? 'group' : 'img');
    svg.setAttribute('aria-label', titleOf(svg) || 'A picture of the match');
    if (document.activeElement === frame.current)
      buttons
        .find(({ dataset }) => dataset['action'] === focused.current)
        ?.focus({ preventScroll: true });
  }, [picture, isTurn, legal]);

  function play(event: SyntheticEvent): void {
    const shape = event.nativeEvent
      .composedPath()
      .find((target) => target instanceof SVGElement && target.hasAttribute('data-action')) as
      SVGElement | undefined;
    if (shape?.getAttribute('role') !== 'button') return;
    event.preventDefault();
    turn?.move(actionOf(shape));
  }

  return (
    <div
      ref={frame}
      className={`plain-drawing ${isTurn ? 'due' : ''}`}
      tabIndex={-1}
      onClick={play}
      onKeyDown={(event) => (event.key === 'Enter' || event.key === ' ') && play(event)}
    >
      <div ref={host} />
    </div>
  );
}

/** Only a picture with a `viewBox` scales. One that lacks it gets its own size, or else that of its shapes. */
function fitToFrame(svg: SVGSVGElement): void {
  if (svg.hasAttribute('viewBox')) return;
  const [width, height] = ['width', 'height'].map((side) =>
    Number(svg.getAttribute(side)?.replace(/px$/, '')),
  );
  const box = width && height ? { x: 0, y: 0, width, height } : svg.getBBox();
  svg.setAttribute('viewBox', `${box.x} ${box.y} ${box.width} ${box.height}`);
}
