import * as z from 'zod';

/** Compiling pays only for a schema that is used at least so often. */
const COMPILE_AFTER_USES = 1000;

const known = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

/** As `schema.safeParse(value)`, for what is parsed at every turn. A page's policy forbids compiling. */
export function parseQuickly<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
): z.ZodSafeParseResult<Value> {
  let entry = known.get(schema);
  if (!entry) known.set(schema, (entry = { uses: 0, schema }));
  if (++entry.uses === COMPILE_AFTER_USES && !z.config().jitless) entry.schema = z.compile(schema);
  return entry.schema.safeParse(value) as z.ZodSafeParseResult<Value>;
}
