import type { Game } from '@cairn/engine';
import * as z from 'zod';

type JsonSchema = Record<string, unknown>;

const schemas = new WeakMap<Game, JsonSchema>();

/** The JSON Schema of an action, for a user's game that may allow actions that it does not list. */
export function actionSchemaOf(game: Game): JsonSchema | undefined {
  if (!game.codeHash || game.listsAllActions) return undefined;
  if (!schemas.has(game)) schemas.set(game, toJsonSchema(game.schemas.action));
  return schemas.get(game);
}

function toJsonSchema(schema: z.ZodType): JsonSchema {
  try {
    return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  } catch {
    // The schema may come from another library, or from another release of Zod. This one allows any action.
    return {};
  }
}
