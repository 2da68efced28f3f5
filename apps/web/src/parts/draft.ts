// A form's draft is kept in the state of its entry in the browser's history. Back therefore restores
// it, while a new visit starts with an empty form.

interface Draft {
  id: number;
  values: (string | boolean)[];
}

/** The files of each draft, by field. The history cannot hold files, so they last only until a reload. */
const chosenFiles = new Map<number, File[][]>();

/** Only fields are kept, and so never the operator's token. */
const fieldsOf = (form: HTMLFormElement): HTMLInputElement[] => [
  ...form.querySelectorAll<HTMLInputElement>('input[data-label]'),
];

export function saveDraft(form: HTMLFormElement): void {
  const fields = fieldsOf(form);
  const draft: Draft = {
    id: history.state?.draft?.id ?? Math.random(),
    values: fields.map(({ type, checked, value }) => (type === 'checkbox' ? checked : value)),
  };
  chosenFiles.set(
    draft.id,
    fields.map(({ files }) => [...(files ?? [])]),
  );
  try {
    history.replaceState({ ...history.state, draft }, '');
  } catch {
    // A browser may limit how often the state changes. The form works without its draft.
  }
}

export function restoreDraft(form: HTMLFormElement): void {
  const draft: Draft | undefined = history.state?.draft;
  const fields = fieldsOf(form);
  if (draft?.values.length !== fields.length) return;
  for (const [at, input] of fields.entries()) {
    const value = draft.values[at]!;
    if (input.type === 'file') {
      const chosen = new DataTransfer();
      for (const file of chosenFiles.get(draft.id)?.[at] ?? []) chosen.items.add(file);
      input.files = chosen.files;
    } else if (typeof value === 'boolean') input.checked = value;
    else input.value = value;
  }
}
