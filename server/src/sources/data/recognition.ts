// What counts as a tool in a data file, where unrelated values often look alike.
import { CUSTOM } from '../../api/fields.ts';
import { looksBuiltIn } from '../../api/tool-types.ts';
import { ANTHROPIC, bodyOf, dialectOf, isSchema, OPENAI_WRAPPED } from '../../model/dialect.ts';
import type { WrittenEntry } from '../../model/entry.ts';
import { isBareArguments } from '../../schema/keywords.ts';
import { asObject, asString, isObject, valueAt, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { mayHoldTools } from './places.ts';

/** A schema, or what a slip makes of one: null, an empty list, or JSON in a string. A path or a list of columns is not. */
function standsForSchema(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : typeof value === 'object' || /^\s*\{/.test(asString(value) ?? '');
}

/** Whether a value is a tool beyond doubt. Unrelated JSON often has `name`, `description` and `parameters`. */
export function isSurelyTool(value: Json | undefined, namedByKey: boolean): boolean {
  if (!isObject(value)) return false;
  if (looksBuiltIn(value.type)) return true;
  const dialect = dialectOf(value);
  const body = dialect ? bodyOf(value, dialect) : value;
  const named = typeof body.name === 'string' || (namedByKey && typeof body.description === 'string');
  if (!dialect) return named && value.defer_loading !== undefined;
  const schema = asObject(valueAt(body, dialect.schema));
  if (dialect === ANTHROPIC) {
    if (schema?.type === 'object') return true;
    return named && standsForSchema(value.input_schema) && (!listsColumns(schema) || isOnlyATool(value));
  }
  if (dialect.id !== 'openai') return named && (schema !== undefined || dialect.id === 'bedrock');
  if (value.type === 'function')
    return named && (dialect === OPENAI_WRAPPED || isSchema(schema) || (schema !== undefined && 'description' in body));
  if (schema?.type === undefined) return named && typeof body.description === 'string' && isObject(schema?.properties);
  return named && typeof schema.type === 'string' && /^(object|dict)$/i.test(schema.type);
}

/** A data pipeline maps the names of columns to their types, as in `{"id": "int"}`. */
function listsColumns(schema: JsonObject | undefined): boolean {
  return (
    schema !== undefined && isBareArguments(schema) && Object.values(schema).every((type) => typeof type === 'string')
  );
}

function isOnlyATool(value: JsonObject): boolean {
  return 'description' in value && Object.keys(value).every((key) => Object.hasOwn(CUSTOM, key));
}

/** One of a list's first entries must be a tool beyond doubt. */
export const SAMPLED_ENTRIES = 20;

/** In a list that is called `tools`, any `input_schema` beside a name will do. */
export function vouchesForList({ value, key }: WrittenEntry, listPath: Path): boolean {
  if (key !== undefined) return isSurelyTool(value, true) && mayHoldTools([key]);
  const { name, input_schema: schema } = asObject(value) ?? {};
  return isSurelyTool(value, false) || (listPath.at(-1) === 'tools' && typeof name === 'string' && isObject(schema));
}
