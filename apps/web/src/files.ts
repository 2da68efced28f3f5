import { grouped, InputError } from '@cairn/engine';

/** The text of a file that the user chose. Throws an `InputError` that names it. */
export async function readChosen(file: File, limitBytes: number): Promise<string> {
  if (file.size > limitBytes)
    throw new InputError(
      `${file.name}: it is over the limit of ${grouped(limitBytes / 2 ** 20)} MiB`,
    );
  const bytes = await file
    .arrayBuffer()
    .catch(() =>
      Promise.reject(
        new InputError(
          `${file.name}: it cannot be read; if it is a folder, choose the files in it`,
        ),
      ),
    );
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${file.name}: it is not UTF-8 text; save it as UTF-8`);
  }
}
