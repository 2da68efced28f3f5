import { NONE, type WorldMap } from '@cairn/games/monsters';
import { layOut, type Layout } from './layout';

/** In pixels from one city to the next. */
const [ROADS_FROM, NAMES_FROM, MAX_SCALE] = [7, 70, 160];

/** Draws a map on a canvas, at most once a frame and only the part that is in sight. */
export class Painter {
  private readonly layout: Layout;
  /** The point of the map at the centre of the canvas, and the zoom, where 1 shows the whole map. */
  private camera = { x: 0, y: 0, zoom: 1 };
  private fallen = new Uint8Array();
  private places: readonly number[] = [];
  private frame = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly map: WorldMap,
  ) {
    this.layout = layOut(map);
    this.fit();
  }

  show(fallen: readonly number[], places: readonly number[]): void {
    this.fallen = new Uint8Array(this.map.names.length);
    for (const city of fallen) this.fallen[city] = 1;
    this.places = places;
    this.repaint();
  }

  fit(): void {
    this.camera = { x: (this.layout.width - 1) / 2, y: (this.layout.height - 1) / 2, zoom: 1 };
    this.repaint();
  }

  /** Moves the map by this many pixels. */
  pan(dx: number, dy: number): void {
    const { camera, layout, scale } = this;
    camera.x = Math.min(Math.max(camera.x - dx / scale, 0), layout.width - 1);
    camera.y = Math.min(Math.max(camera.y - dy / scale, 0), layout.height - 1);
    this.repaint();
  }

  /** Zooms around a point, which is given in pixels from the centre. */
  zoom(factor: number, dx = 0, dy = 0): void {
    const before = this.scale;
    this.camera.zoom = Math.max(1, this.camera.zoom * Math.min(factor, MAX_SCALE / before));
    const grown = this.scale / before;
    this.pan(dx * (1 - grown), dy * (1 - grown));
  }

  repaint(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  }

  private get scale(): number {
    const { canvas, layout } = this;
    return (
      this.camera.zoom *
      Math.min(
        canvas.clientWidth / (layout.width + 1),
        canvas.clientHeight / (layout.height + 1),
        MAX_SCALE,
      )
    );
  }

  private paint(): void {
    const { canvas, map, layout, camera, scale, fallen } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const pen = canvas.getContext('2d')!;
    const style = getComputedStyle(canvas);
    const colour = (name: string): string => style.getPropertyValue(`--${name}`);
    const [across, down] = [
      Math.round(width * devicePixelRatio),
      Math.round(height * devicePixelRatio),
    ];
    if (canvas.width !== across || canvas.height !== down)
      Object.assign(canvas, { width: across, height: down });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);

    const left = (city: number): number => (layout.x[city]! - camera.x) * scale + width / 2;
    const top = (city: number): number => (layout.y[city]! - camera.y) * scale + height / 2;
    const inSight = (city: number): boolean =>
      Math.abs(left(city) - width / 2) < width / 2 + scale &&
      Math.abs(top(city) - height / 2) < height / 2 + scale;
    const cities = [...map.names.keys()].filter(inSight);
    /** A canvas draws separate rectangles much faster than one path of thousands. */
    function squares(fill: string, which: readonly number[], size: number): void {
      pen.fillStyle = colour(fill);
      for (const city of which)
        pen.fillRect(left(city) - size / 2, top(city) - size / 2, size, size);
    }

    const standing = cities.filter((city) => !fallen[city]);
    pen.fillStyle = pen.strokeStyle = colour('road');
    for (const city of scale < ROADS_FROM ? [] : standing) {
      for (let road = 4 * city; road < 4 * city + 4; road++) {
        const to = map.roads[road]!;
        if (to !== NONE && !fallen[to]) drawRoad(pen, left(city), top(city), left(to), top(to));
      }
    }
    squares('city', standing, Math.max(1, Math.min(scale * 0.36, 14)));
    squares(
      'bad',
      cities.filter((city) => fallen[city]),
      Math.max(1.5, Math.min(scale * 0.7, 26)),
    );

    const radius = Math.max(1.5, Math.min(scale * 0.36, 14));
    pen.fillStyle = colour('monster');
    for (const city of this.places) {
      if (city === NONE || !inSight(city)) continue;
      pen.beginPath();
      pen.arc(left(city), top(city), radius, 0, 2 * Math.PI);
      pen.fill();
    }
    if (scale < NAMES_FROM) return;
    Object.assign(pen, {
      fillStyle: colour('text'),
      font: '12px system-ui, sans-serif',
      textAlign: 'center',
    });
    for (const city of cities)
      pen.fillText(map.names[city]!, left(city), top(city) + 28, scale - 4);
  }
}

function drawRoad(
  pen: CanvasRenderingContext2D,
  x: number,
  y: number,
  toX: number,
  toY: number,
): void {
  if (x === toX || y === toY)
    return pen.fillRect(
      Math.min(x, toX) - 0.5,
      Math.min(y, toY) - 0.5,
      Math.abs(toX - x) + 1,
      Math.abs(toY - y) + 1,
    );
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  pen.stroke();
}
