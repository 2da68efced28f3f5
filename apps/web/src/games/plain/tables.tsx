import { grouped } from '@cairn/engine';
import type { CSSProperties, ReactElement, ReactNode } from 'react';
import type { Layout } from './layout';

/** Shows a value as `layOut` has arranged it. `label` names it for a screen reader. */
export function Tables({ layout, label }: { layout: Layout; label: string }): ReactElement {
  if (layout.kind === 'text') return <bdi>{layout.text}</bdi>;
  if (layout.kind === 'grid') return <Grid {...layout} label={label} />;
  return (
    <>
      {layout.kind === 'table' ? (
        <Table {...layout} label={label} />
      ) : (
        <dl className="plain-fields">
          {layout.fields.map((field, at) => (
            <div key={at} className={`is-${field.value.kind}`}>
              <dt>
                <bdi>{field.label}</bdi>
              </dt>
              <dd>
                <Tables layout={field.value} label={field.label} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {layout.omitted > 0 && <small>There is no room for {grouped(layout.omitted)} more.</small>}
    </>
  );
}

type Labelled<Kind> = Layout & { kind: Kind; label: string };

/** A table that is wider than the screen scrolls by itself, which needs the keyboard's focus. */
function Scrolling({
  label,
  className,
  children,
}: {
  label: string;
  className: string;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="plain-scrolling" role="group" aria-label={label} tabIndex={0}>
      <table className={className}>{children}</table>
    </div>
  );
}

function Table({ columns, rows, label }: Labelled<'table'>): ReactElement {
  return (
    <Scrolling label={label} className="plain-table">
      <thead>
        <tr>
          {rows[0]?.label !== undefined && <th scope="col">Player</th>}
          {columns.map((column, at) => (
            <th key={at} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={at}>
            {row.label !== undefined && (
              <th scope="row">
                <bdi>{row.label}</bdi>
              </th>
            )}
            {row.cells.map((cell, column) => (
              <td key={column}>
                <Tables layout={cell} label={columns[column]!} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Scrolling>
  );
}

/** Cells, rows and columns are numbered from 0, as the game's actions most likely number them. */
function Grid({ rows, isFlat, label }: Labelled<'grid'>): ReactElement {
  const longest = Math.max(...rows.flat().map(({ length }) => length));
  return (
    <Scrolling label={label} className="plain-grid">
      {!isFlat && (
        <thead>
          <tr>
            <td />
            {rows[0]!.map((_, column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
      )}
      <tbody style={{ '--longest': longest } as CSSProperties}>
        {rows.map((cells, row) => (
          <tr key={row}>
            {!isFlat && <th scope="row">{row}</th>}
            {cells.map((cell, column) => (
              <td key={column} className={cell && 'filled'}>
                {isFlat && <small>{row * cells.length + column}</small>} <bdi>{cell}</bdi>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Scrolling>
  );
}
