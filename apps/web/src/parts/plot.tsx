import { grouped } from '@cairn/engine';
import { useEffect, useRef, type ReactElement } from 'react';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

const HEIGHT = 220;
const SHOWN_SECONDS = 60;

export interface Sample {
  seconds: number;
  values: ReadonlyMap<string, number>;
}

interface Line {
  name: string;
  /** Without one, it is drawn in the colour of text. */
  hue?: number;
}

/** Values over time, with the latest of each in the legend. */
export function Plot({
  title,
  samples,
  lines,
}: {
  title: string;
  samples: Sample[];
  lines: Line[];
}): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(undefined);
  const linesKey = JSON.stringify(lines);

  useEffect(() => {
    const element = box.current!;
    const colour = (name: string) => () => getComputedStyle(element).getPropertyValue(`--${name}`);
    const axis = {
      stroke: colour('muted'),
      grid: { stroke: colour('line'), width: 1 },
      ticks: { show: false },
    };
    const series = (JSON.parse(linesKey) as Line[]).map(({ hue }) => ({
      stroke: colour(hue === undefined ? 'text' : `hue-${hue}`),
      width: 2,
      points: { show: false },
    }));
    const made = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        legend: { show: false },
        cursor: { show: false },
        series: [{}, ...series],
        scales: {
          x: { range: (_plot, min, max) => [Math.min(min, max - SHOWN_SECONDS), max] },
          y: { range: (_plot, _min, max) => [0, Math.max(max * 1.1, 4)] },
        },
        axes: [
          {
            ...axis,
            space: 90,
            size: 30,
            values: (_plot, ticks) =>
              ticks.map((seconds) =>
                new Date(seconds * 1000).toLocaleTimeString([], { hour12: false }),
              ),
          },
          axis,
        ],
      },
      undefined,
      element,
    );
    const resizes = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    resizes.observe(element);
    plot.current = made;
    return () => {
      resizes.disconnect();
      made.destroy();
    };
  }, [linesKey]);

  useEffect(() => {
    plot.current?.setData([
      samples.map(({ seconds }) => seconds),
      ...lines.map(({ name }) => samples.map(({ values }) => values.get(name) ?? null)),
    ]);
  });

  return (
    <section className="card">
      <h2>{title}</h2>
      <div ref={box} className="chart" aria-hidden />
      <div className="row">
        {lines.map(({ name, hue }) => {
          const latest = samples.at(-1)?.values.get(name);
          return (
            <span key={name} className={`chip hue-${hue ?? 'none'}`}>
              {name}: {latest === undefined ? (samples.length > 0 ? 'gone' : '…') : grouped(latest)}
            </span>
          );
        })}
      </div>
    </section>
  );
}
