import {
  createContext,
  use,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type InputHTMLAttributes,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { Action } from '../gateway';
import { restoreDraft, saveDraft } from './draft';
import { faultIn, type Fault } from './fault';
import { Problem } from './states';
import './form.css';

interface FormProps {
  action: Action;
  /** `text` reads a field by name. The button that was pressed is a field too. */
  onSubmit(text: (name: string) => string, data: FormData): Promise<unknown>;
  onChange?(): void;
  /** Whether the browser's Back button returns to the form as it was filled in. */
  keepsDraft?: boolean;
  className?: string;
  children: ReactNode;
}

const FaultContext = createContext<Fault | undefined>(undefined);

/**
 * A form that shows why it was refused: beside the field at fault, or else at its end. It leaves
 * validation to the server, so that each rule has one wording.
 */
export function Form({
  action,
  onSubmit,
  onChange,
  keepsDraft,
  className = '',
  children,
}: FormProps): ReactElement {
  const form = useRef<HTMLFormElement>(null);
  const [fault, setFault] = useState<Fault>();
  const { error } = action;
  const keep = (): void => void (keepsDraft && saveDraft(form.current!));

  useLayoutEffect(() => void (keepsDraft && restoreDraft(form.current!)), [keepsDraft]);
  useLayoutEffect(() => setFault(error && faultIn(form.current!, error)), [error]);
  useEffect(() => {
    if (!fault) return;
    const { input } = fault;
    input?.closest('details')?.setAttribute('open', '');
    input?.focus({ preventScroll: true });
    const shown = input?.closest('.field') ?? form.current!.lastElementChild;
    shown?.scrollIntoView({ block: 'nearest' });
  }, [fault]);

  return (
    <form
      ref={form}
      className={`form ${className}`}
      noValidate
      aria-busy={action.isBusy}
      onChange={onChange}
      onBlur={keep}
      onSubmit={(event) => {
        event.preventDefault();
        keep();
        const data = new FormData(
          event.currentTarget,
          (event.nativeEvent as SubmitEvent).submitter,
        );
        action.run(() => onSubmit((name) => String(data.get(name) ?? '').trim(), data));
      }}
    >
      <FaultContext value={fault}>{children}</FaultContext>
      {fault && !fault.input && <Problem error={error} />}
    </form>
  );
}

interface FieldProps extends InputHTMLAttributes<HTMLInputElement> {
  label: string;
  /** Tells apart several inputs that share a name and a label, as in "file 2". */
  part?: string;
  hint?: string;
}

/** An input with its label. If its `name` is that of a request's field, it shows the errors of that field. */
export function Field({ label, part, hint, ...input }: FieldProps): ReactElement {
  const id = useId();
  const fault = use(FaultContext);
  const error = fault?.input?.id === id ? fault.text : undefined;
  const descriptions = [error && `${id}-error`, hint && `${id}-hint`].filter(Boolean);
  return (
    <div className="field">
      <label htmlFor={id}>{part ? `${label}: ${part}` : label}</label>
      <input
        id={id}
        data-label={label}
        autoComplete="off"
        aria-invalid={error ? true : undefined}
        aria-describedby={descriptions.join(' ') || undefined}
        {...input}
      />
      {error && (
        <p id={`${id}-error`} className="notice bad" role="alert">
          {error}
        </p>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
