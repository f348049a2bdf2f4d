import type { JsonObject } from '../shared/json.ts';

/** What the draft 2020-12 meta-schema demands of a keyword's value. */
export type ValueKind =
  | 'schema'
  | 'schema list'
  | 'schema map'
  | 'dependency map'
  | 'names'
  | 'names map'
  | 'flag map'
  | 'type'
  | 'string'
  | 'number'
  | 'positive'
  | 'count'
  | 'boolean'
  | 'list'
  | 'id'
  | 'anchor';

const KEYWORDS_BY_KIND: Record<ValueKind, string> = {
  schema:
    'items contains additionalProperties propertyNames if then else not unevaluatedItems unevaluatedProperties contentSchema',
  'schema list': 'prefixItems allOf anyOf oneOf',
  'schema map': 'properties patternProperties dependentSchemas $defs definitions',
  'dependency map': 'dependencies',
  names: 'required',
  'names map': 'dependentRequired',
  'flag map': '$vocabulary',
  type: 'type',
  string:
    '$schema $ref $dynamicRef $recursiveRef $comment title description format pattern contentEncoding contentMediaType',
  number: 'minimum maximum exclusiveMinimum exclusiveMaximum',
  positive: 'multipleOf',
  count: 'minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties',
  boolean: 'uniqueItems deprecated readOnly writeOnly',
  list: 'enum examples',
  id: '$id',
  anchor: '$anchor $dynamicAnchor $recursiveAnchor',
};

export const KEYWORDS: ReadonlyMap<string, ValueKind> = new Map(
  Object.entries(KEYWORDS_BY_KIND).flatMap(([kind, keywords]) =>
    keywords.split(' ').map((keyword) => [keyword, kind as ValueKind]),
  ),
);

/** Keys that are no keywords suggest arguments that were written without a schema around them. */
export function isBareArguments(schema: JsonObject): boolean {
  return schema.properties === undefined && !Object.keys(schema).every((key) => KEYWORDS.has(key));
}

export const TYPE_NAMES = ['string', 'integer', 'number', 'boolean', 'array', 'object', 'null'];

const TYPE_ALIASES: Record<string, string> = {
  string: 'str text',
  integer: 'int int32 int64 long',
  number: 'float double decimal',
  boolean: 'bool',
  array: 'list tuple',
  object: 'dict dictionary map hashmap',
  null: 'none nonetype',
};

/** The JSON Schema type that another language's or vendor's word for it stands for. */
export function intendedType(written: string): string | undefined {
  const lower = written.trim().toLowerCase();
  return TYPE_NAMES.find((name) => name === lower || TYPE_ALIASES[name]?.split(' ').includes(lower));
}
