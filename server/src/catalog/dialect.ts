import { looksBuiltIn } from '../api/tool-types.ts';
import type { Json, JsonObject } from '../protocol.ts';
import { asObject, asString, isObject, own, valueAt, type Path } from './json.ts';

export interface Dialect {
  id: 'anthropic' | 'mcp' | 'openai' | 'bedrock';
  label: string;
  /** The key under which the name and the description stand, if they are wrapped. */
  wrapper?: string;
  /** From the name's object to the schema. */
  schema: readonly [string, ...string[]];
  /** Keys that the dialect defines and the Messages API has no use for. */
  ownKeys: readonly string[];
}

export const ANTHROPIC: Dialect = { id: 'anthropic', label: 'Anthropic', schema: ['input_schema'], ownKeys: [] };
export const MCP: Dialect = {
  id: 'mcp',
  label: 'MCP',
  schema: ['inputSchema'],
  ownKeys: ['title', 'annotations', 'outputSchema', 'icons', 'execution', '_meta'],
};
const OPENAI_FLAT: Dialect = { id: 'openai', label: 'OpenAI', schema: ['parameters'], ownKeys: [] };
const OPENAI_WRAPPED: Dialect = { ...OPENAI_FLAT, wrapper: 'function' };
const BEDROCK: Dialect = {
  id: 'bedrock',
  label: 'Bedrock Converse',
  wrapper: 'toolSpec',
  schema: ['inputSchema', 'json'],
  ownKeys: [],
};

/** Some frameworks add the `json` level themselves. */
const BEDROCK_BARE: Dialect = { ...BEDROCK, schema: ['inputSchema'] };

/** What conversion keeps, beside the schema. */
const CARRIED_KEYS = ['name', 'description', 'strict', 'defer_loading', 'cache_control', 'input_examples'];

/** Nothing, for an entry such as a bare name that could be in any dialect. */
export function dialectOf(entry: JsonObject): Dialect | undefined {
  if (entry.input_schema !== undefined || looksBuiltIn(entry.type)) return ANTHROPIC;
  if (isObject(entry.toolSpec)) return isSchema(entry.toolSpec.inputSchema) ? BEDROCK_BARE : BEDROCK;
  if (isObject(entry.function)) return OPENAI_WRAPPED;
  if (entry.inputSchema !== undefined) return MCP;
  if (entry.parameters !== undefined || entry.type === 'function') return OPENAI_FLAT;
  return undefined;
}

function isSchema(value: Json | undefined): boolean {
  return isObject(value) && (value.type !== undefined || value.properties !== undefined);
}

/** A schema, or what a slip makes of one: null, an empty list, or JSON in a string. A path or a list of columns is not. */
function standsForSchema(value: Json | undefined): boolean {
  return Array.isArray(value) ? value.length === 0 : typeof value === 'object' || /^\s*\{/.test(asString(value) ?? '');
}

export function bodyOf(entry: JsonObject, dialect: Dialect): JsonObject {
  return (dialect.wrapper && asObject(entry[dialect.wrapper])) || entry;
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
  if (dialect === ANTHROPIC) return (named && standsForSchema(value.input_schema)) || schema?.type === 'object';
  if (dialect.id !== 'openai') return named && (schema !== undefined || dialect.id === 'bedrock');
  if (value.type === 'function')
    return named && (dialect === OPENAI_WRAPPED || isSchema(schema) || (schema !== undefined && 'description' in body));
  if (schema?.type === undefined) return named && typeof body.description === 'string' && isObject(schema?.properties);
  return named && typeof schema.type === 'string' && /^(object|dict)$/i.test(schema.type);
}

/** The same judgement on text that does not parse. */
export function readsLikeTool(text: string): boolean {
  return /"(?:input_schema|inputSchema)"\s*:|"parameters"\s*:\s*\{\s*"type"\s*:\s*"object"|"tool_search_tool_/.test(
    text,
  );
}

export function toAnthropic(entry: JsonObject, dialect: Dialect): JsonObject {
  if (dialect === ANTHROPIC) return entry;
  const body = bodyOf(entry, dialect);
  const tool: JsonObject = {};
  for (const key of CARRIED_KEYS) {
    const value = body[key] ?? entry[key];
    if (value !== undefined && value !== null) tool[key] = value;
  }
  // The other dialects let a tool without arguments leave its schema out, or empty.
  const schema = valueAt(body, dialect.schema);
  const absent = schema === undefined || schema === null || (isObject(schema) && Object.keys(schema).length === 0);
  tool.input_schema = absent ? { type: 'object' } : schema;
  return tool;
}

/** Where a path in the converted tool lies in the entry as it is written. */
export function toSourcePath(path: Path, entry: JsonObject, dialect: Dialect): Path {
  if (dialect === ANTHROPIC) return path;
  const inBody = path[0] === 'input_schema' ? [...dialect.schema, ...path.slice(1)] : path;
  const key = String(inBody[0]);
  const isBesideWrapper = CARRIED_KEYS.includes(key) && key in entry && !(key in bodyOf(entry, dialect));
  return dialect.wrapper && !isBesideWrapper ? [dialect.wrapper, ...inBody] : inBody;
}

/** What an entry holds that its Anthropic form does not, apart from the dialect's own structure. */
export function leftByConversion(entry: JsonObject, dialect: Dialect): { key: string; value: Json }[] {
  if (dialect === ANTHROPIC) return [];
  const body = bodyOf(entry, dialect);
  const [schemaKey] = dialect.schema;
  const converted = toAnthropic(entry, dialect);
  const isStructure = (key: string, value: Json): boolean =>
    key === dialect.wrapper || (key === 'type' && value === 'function') || (key === schemaKey && value === body[key]);
  return [...new Set([body, entry])]
    .flatMap((holder) => Object.entries(holder))
    .flatMap(([key, value = null]) =>
      value === null || isStructure(key, value) || own(converted, key) === value ? [] : { key, value },
    );
}
