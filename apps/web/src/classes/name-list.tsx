import { foldName, grouped } from '@cairn/engine';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Field } from '../parts/form';

const { compare } = new Intl.Collator(undefined, { numeric: true });
/** A search for "zoe" finds Zoë. */
const searchable = (text: string): string => foldName(text).normalize('NFD').replace(/\p{M}/gu, '');

export function sorted(names: readonly string[]): string[] {
  return names.toSorted(compare);
}

interface Props {
  names: readonly string[];
  /** What goes at the end of a name's row. */
  beside?(name: string): ReactNode;
}

/** Names in alphabetical order, with a search field. */
export function NameList({ names, beside }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const wanted = searchable(typed);
  const found = sorted(names.filter((name) => searchable(name).includes(wanted)));
  return (
    <>
      <Field
        label="Find a name"
        type="search"
        hint={`${grouped(found.length)} of ${grouped(names.length)} shown`}
        onChange={({ target }) => setTyped(target.value)}
      />
      <ul className="rows names" tabIndex={0} aria-label="Names">
        {found.map((name) => (
          <li key={name}>
            <bdi>{name}</bdi>
            {beside?.(name)}
          </li>
        ))}
      </ul>
    </>
  );
}
