import { useId, type InputHTMLAttributes, type ReactElement, type ReactNode } from 'react';
import type { Action } from '../gateway';
import { Problem } from './states';

interface FormProps {
  action: Action;
  /** `text` reads a field by name. The button that was pressed is a field too. */
  onSubmit(text: (name: string) => string, data: FormData): Promise<unknown>;
  className?: string;
  children: ReactNode;
}

/** A form that shows why it was refused. It leaves validation to the server, so that each rule has one wording. */
export function Form({ action, onSubmit, className = '', children }: FormProps): ReactElement {
  return (
    <form
      className={`form ${className}`}
      noValidate
      aria-busy={action.isBusy}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(
          event.currentTarget,
          (event.nativeEvent as SubmitEvent).submitter,
        );
        action.run(() => onSubmit((name) => String(data.get(name) ?? '').trim(), data));
      }}
    >
      {children}
      <Problem error={action.error} />
    </form>
  );
}

export function Field({
  label,
  hint,
  ...input
}: { label: string; hint?: string } & InputHTMLAttributes<HTMLInputElement>): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} autoComplete="off" aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
