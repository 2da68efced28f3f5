import {
  useId,
  useMemo,
  useState,
  type ReactElement,
  type ReactNode,
  type SelectHTMLAttributes,
} from 'react';
import { Field } from '../../parts/form';
import { Problem, sentence } from '../../parts/states';
import type { Turn } from '../scene';
import { choose, groupByShape, MAX_BUTTONS } from './choices';
import { formsFor, readAction, type SchemaField, type SchemaForm } from './schema-fields';
import { describeAction } from './words';

type Move = Pick<Turn, 'move'>;

/** Offers the listed actions as buttons or forms, and any others through the action's schema. */
export function Controls({ actions, actionSchema, move }: Turn): ReactElement {
  const { shapes, isWhole } = useMemo(() => groupByShape(actions ?? []), [actions]);
  const buttons = shapes.filter(({ length }) => length <= MAX_BUTTONS).flat();
  const typed = formsFor(actionSchema ?? {}).map((form, at) => (
    <TypedAction key={at} form={form} move={move} />
  ));
  return (
    <div className="stack plain-controls">
      {shapes.map(
        (shape, at) =>
          shape.length > MAX_BUTTONS && <ChosenAction key={at} actions={shape} move={move} />,
      )}
      {buttons.length > 0 && (
        <div className="row">
          {buttons.map((action, at) => (
            <button key={at} onClick={() => move(action)}>
              <bdi>{describeAction(action)}</bdi>
            </button>
          ))}
        </div>
      )}
      {shapes.length === 0
        ? typed
        : (actionSchema || !isWhole) && (
            <details>
              <summary>Another move</summary>
              <div className="stack">{typed}</div>
            </details>
          )}
    </div>
  );
}

function ActionForm({
  title,
  onSubmit,
  children,
}: {
  title?: string;
  onSubmit(data: FormData): void;
  children: ReactNode;
}): ReactElement {
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {children}
      <button className="primary">{title ?? 'Make the move'}</button>
    </form>
  );
}

/** `values` are JSON. An empty one leaves the field out. */
function Select({
  label,
  values,
  ...select
}: { label: string; values: string[] } & SelectHTMLAttributes<HTMLSelectElement>): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select}>
        {values.map((value) => (
          <option key={value} value={value}>
            {value ? describeAction(JSON.parse(value)) : 'leave out'}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A form that chooses one of many listed actions. */
function ChosenAction({ actions, move }: Move & { actions: unknown[] }): ReactElement {
  const [wanted, setWanted] = useState(new Map<string, string>());
  const { title, choices, action } = useMemo(() => choose(actions, wanted), [actions, wanted]);
  return (
    <ActionForm title={title} onSubmit={() => move(action)}>
      {choices.map(({ key, label, values, chosen }) => (
        <Select
          key={key}
          label={label}
          values={values}
          value={chosen}
          onChange={({ target }) => setWanted(new Map(wanted).set(key, target.value))}
        />
      ))}
    </ActionForm>
  );
}

/** A form for an action that need not be listed. */
function TypedAction({ form, move }: Move & { form: SchemaForm }): ReactElement {
  const [error, setError] = useState<Error>();
  function submit(data: FormData): void {
    try {
      move(readAction(form, data.getAll('field').map(String)));
      setError(undefined);
    } catch (error) {
      setError(error as Error);
    }
  }
  return (
    <div>
      <ActionForm title={form.title} onSubmit={submit}>
        {form.fields.map((field, at) => (
          <TypedField key={at} field={field} />
        ))}
      </ActionForm>
      <Problem error={error} />
    </div>
  );
}

function TypedField({ field }: { field: SchemaField }): ReactElement {
  const { label, kind, values, minimum, maximum, description, isRequired } = field;
  if (values) {
    const json = values.map((value) => JSON.stringify(value));
    return <Select name="field" label={label} values={isRequired ? json : ['', ...json]} />;
  }
  const hint = [
    description && sentence(description),
    minimum !== undefined && `At least ${minimum}.`,
    maximum !== undefined && `At most ${maximum}.`,
    !isRequired && 'It may be left empty.',
  ];
  // A phone's keypad for numbers may have no minus sign.
  const hasKeypad = minimum !== undefined && minimum >= 0;
  return (
    <Field
      name="field"
      label={label}
      hint={hint.filter(Boolean).join(' ')}
      inputMode={hasKeypad ? (kind === 'integer' ? 'numeric' : 'decimal') : undefined}
      autoCapitalize="off"
    />
  );
}
