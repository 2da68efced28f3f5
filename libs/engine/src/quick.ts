import * as z from 'zod';

/** Compiling a schema takes time, which is repaid only after about this many uses. */
const COMPILE_AFTER_USES = 1000;

const known = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

/** A faster `schema.safeParse(value)` for schemas that are used at every turn. It does not compile in a page, whose security policy forbids that. */
export function parseQuickly<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
): z.ZodSafeParseResult<Value> {
  let entry = known.get(schema);
  if (!entry) known.set(schema, (entry = { uses: 0, schema }));
  if (++entry.uses === COMPILE_AFTER_USES && !z.config().jitless) entry.schema = z.compile(schema);
  return entry.schema.safeParse(value) as z.ZodSafeParseResult<Value>;
}
