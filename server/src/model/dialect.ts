import { looksBuiltIn } from '../api/tool-types.ts';
import { fromGeminiSchema } from '../schema/gemini.ts';
import { asObject, isObject, own, valueAt, type Json, type JsonObject, type Path } from '../shared/json.ts';

export interface Dialect {
  id: 'anthropic' | 'mcp' | 'openai' | 'bedrock' | 'gemini' | 'manifest';
  label: string;
  /** The key under which the name and the description stand, if they are wrapped. */
  wrapper?: string;
  /** From the name's object to the schema. */
  schema: readonly [string, ...string[]];
  /** Keys that the dialect defines and the Messages API has no use for. */
  ownKeys: readonly string[];
  /** Where the description stands, if not under `description`. */
  descriptionKey?: string;
  /** Gives JSON Schema, for a dialect that spells schemas its own way. */
  translate?: (schema: Json) => Json;
  /** Only the code that defines a tool shows it, and nothing in the tool's value. */
  isOfCode?: boolean;
}

export const ANTHROPIC: Dialect = { id: 'anthropic', label: 'Anthropic', schema: ['input_schema'], ownKeys: [] };
export const MCP: Dialect = {
  id: 'mcp',
  label: 'MCP',
  schema: ['inputSchema'],
  ownKeys: ['title', 'annotations', 'outputSchema', 'icons', 'execution', '_meta'],
};
const OPENAI_FLAT: Dialect = { id: 'openai', label: 'OpenAI', schema: ['parameters'], ownKeys: [] };
export const OPENAI_WRAPPED: Dialect = { ...OPENAI_FLAT, wrapper: 'function' };
const BEDROCK: Dialect = {
  id: 'bedrock',
  label: 'Bedrock Converse',
  wrapper: 'toolSpec',
  schema: ['inputSchema', 'json'],
  ownKeys: [],
};

/** Some frameworks add the `json` level themselves. */
const BEDROCK_BARE: Dialect = { ...BEDROCK, schema: ['inputSchema'] };

export const GEMINI: Dialect = {
  id: 'gemini',
  label: 'Gemini',
  schema: ['parameters'],
  ownKeys: [],
  translate: fromGeminiSchema,
};
const GEMINI_JSON_SCHEMA: Dialect = { ...GEMINI, schema: ['parametersJsonSchema'] };
/** A manifest may leave a tool's schema to its code. */
export const MANIFEST: Dialect = { ...MCP, id: 'manifest' };
export const VS_CODE: Dialect = { ...MANIFEST, label: 'VS Code', descriptionKey: 'modelDescription' };

/** A tool that an MCP server's code defines. The client defers it, unless its `_meta` has `ALWAYS_LOAD`. */
export const SERVED: Dialect = { ...MCP, isOfCode: true };
export const ALWAYS_LOAD = 'anthropic/alwaysLoad';
/** How people spell the API's flag where they hope that a client reads it. */
export const DEFERRAL_KEYS = ['defer_loading', 'deferLoading'];
/** A tool in a project's own wrapper, which may change it on its way to Claude. */
export const WRAPPED: Dialect = { ...SERVED, label: 'wrapped' };

/** Whether an MCP client gets the tool as it is written. */
export function isForMcpClient(dialect: Dialect | undefined): boolean {
  return dialect === MCP || dialect === SERVED;
}

/** What conversion keeps, beside the schema. */
const CARRIED_KEYS = ['name', 'description', 'strict', 'defer_loading', 'cache_control', 'input_examples'];

/** Nothing, for an entry such as a bare name that could be in any dialect. */
export function dialectOf(entry: JsonObject, ofList?: Dialect): Dialect | undefined {
  if (entry.input_schema !== undefined || looksBuiltIn(entry.type)) return ANTHROPIC;
  if (entry.parametersJsonSchema !== undefined) return GEMINI_JSON_SCHEMA;
  if (ofList && ofList !== MANIFEST) return ofList;
  if (isObject(entry.toolSpec)) return isSchema(entry.toolSpec.inputSchema) ? BEDROCK_BARE : BEDROCK;
  if (isObject(entry.function)) return OPENAI_WRAPPED;
  if (entry.inputSchema !== undefined) return MCP;
  if (entry.type === 'function') return OPENAI_FLAT;
  // Another vendor's built-in tool has a type of its own and no name, but may have parameters.
  if (entry.type !== undefined && entry.name === undefined && entry.parameters !== undefined) return undefined;
  if (entry.parameters !== undefined) return asObject(entry.parameters)?.type === 'OBJECT' ? GEMINI : OPENAI_FLAT;
  return ofList;
}

export function isSchema(value: Json | undefined): boolean {
  return isObject(value) && (value.type !== undefined || value.properties !== undefined);
}

export function bodyOf(entry: JsonObject, dialect: Dialect): JsonObject {
  return (dialect.wrapper && asObject(entry[dialect.wrapper])) || entry;
}

export function toAnthropic(entry: JsonObject, dialect: Dialect): JsonObject {
  if (dialect === ANTHROPIC) return entry;
  const body = bodyOf(entry, dialect);
  const tool: JsonObject = {};
  for (const key of CARRIED_KEYS) {
    const value = body[keyIn(dialect, key)] ?? entry[key];
    if (value !== undefined && value !== null) tool[key] = value;
  }
  // The other dialects let a tool without arguments leave its schema out, or empty.
  const schema = valueAt(body, dialect.schema);
  if (schema === undefined && dialect.id === 'manifest') return tool;
  const absent = schema === undefined || schema === null || (isObject(schema) && Object.keys(schema).length === 0);
  tool.input_schema = absent ? { type: 'object' } : (dialect.translate?.(schema) ?? schema);
  return tool;
}

/** Where a path in the converted tool lies in the entry as it is written. */
export function toSourcePath(path: Path, entry: JsonObject, dialect: Dialect): Path {
  if (dialect === ANTHROPIC) return path;
  const [first, ...rest] = path;
  if (first === undefined) return dialect.wrapper ? [dialect.wrapper] : [];
  const inBody = first === 'input_schema' ? [...dialect.schema, ...rest] : [keyIn(dialect, String(first)), ...rest];
  const key = String(inBody[0]);
  const isBesideWrapper = CARRIED_KEYS.includes(key) && key in entry && !(key in bodyOf(entry, dialect));
  return dialect.wrapper && !isBesideWrapper ? [dialect.wrapper, ...inBody] : inBody;
}

/** The reverse of `toSourcePath`. */
export function toToolPath(path: Path, dialect: Dialect): Path {
  const inBody = path[0] === dialect.wrapper ? path.slice(1) : path;
  if (inBody[0] === dialect.schema[0]) return ['input_schema', ...inBody.slice(dialect.schema.length)];
  return inBody.length > 0 && inBody[0] === dialect.descriptionKey ? ['description'] : inBody;
}

function keyIn({ descriptionKey = 'description' }: Dialect, key: string): string {
  return key === 'description' ? descriptionKey : key;
}

/** What an entry holds that its Anthropic form does not, apart from the dialect's own structure. */
export function leftByConversion(entry: JsonObject, dialect: Dialect): { key: string; value: Json }[] {
  if (dialect === ANTHROPIC) return [];
  const body = bodyOf(entry, dialect);
  const [schemaKey] = dialect.schema;
  const converted = toAnthropic(entry, dialect);
  const isStructure = (key: string, value: Json): boolean =>
    key === dialect.wrapper ||
    key === dialect.descriptionKey ||
    (key === 'type' && value === 'function') ||
    (key === schemaKey && value === body[key]);
  return [...new Set([body, entry])]
    .flatMap((holder) => Object.entries(holder))
    .flatMap(([key, value = null]) =>
      value === null || isStructure(key, value) || own(converted, key) === value ? [] : { key, value },
    );
}
