import type { Painter } from './painter';

const KEY_STEP = 60;

/** Pans and zooms by dragging, pinching, the wheel and the keyboard, until the signal is aborted. */
export function listenForGestures(
  canvas: HTMLCanvasElement,
  painter: Painter,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, { x: number; y: number }>();
  const spread = (): number => {
    const [one, other] = [...pointers.values()];
    return one && other ? Math.hypot(one.x - other.x, one.y - other.y) : 0;
  };
  const keys: Record<string, (() => void) | undefined> = {
    ArrowLeft: () => painter.pan(KEY_STEP, 0),
    ArrowRight: () => painter.pan(-KEY_STEP, 0),
    ArrowUp: () => painter.pan(0, KEY_STEP),
    ArrowDown: () => painter.pan(0, -KEY_STEP),
    '+': () => painter.zoom(1.5),
    '=': () => painter.zoom(1.5),
    '-': () => painter.zoom(1 / 1.5),
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ): void => canvas.addEventListener(type, listener, { signal, passive: false });

  on('pointerdown', ({ pointerId, x, y }) => {
    canvas.setPointerCapture(pointerId);
    pointers.set(pointerId, { x, y });
  });
  on('lostpointercapture', ({ pointerId }) => pointers.delete(pointerId));
  on('pointermove', ({ pointerId, x, y }) => {
    const [last, before] = [pointers.get(pointerId), spread()];
    if (!last) return;
    pointers.set(pointerId, { x, y });
    painter.pan((x - last.x) / pointers.size, (y - last.y) / pointers.size);
    if (before > 0) painter.zoom(spread() / before);
  });
  on('wheel', (event) => {
    event.preventDefault();
    painter.zoom(
      Math.exp(-event.deltaY / 400),
      event.offsetX - canvas.clientWidth / 2,
      event.offsetY - canvas.clientHeight / 2,
    );
  });
  on('keydown', (event) => {
    const act = !event.ctrlKey && !event.metaKey && keys[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
