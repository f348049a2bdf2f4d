// What may stand at a place in a file, for completion and hovers.
import { CUSTOM, TOOL_CHOICES } from '../../api/fields.ts';
import { STRICT_FORMATS } from '../../api/limits.ts';
import type { Fields, Shape } from '../../api/shape.ts';
import { BUILT_IN_TYPES, builtInType } from '../../api/tool-types.ts';
import type { Catalog } from '../../model/catalog.ts';
import { ANTHROPIC, dialectOf } from '../../model/dialect.ts';
import { TYPE_NAMES } from '../../schema/keywords.ts';
import { SAVED_SEARCH_FIELDS } from '../../search/saved/saved-search.ts';
import { asObject, asString, own, valueAt, type JsonObject, type Path } from '../../shared/json.ts';
import type { Cursor } from '../../sources/source.ts';
import type { Document } from '../../workspace/document.ts';

const TYPE: Shape = {
  type: 'string',
  values: ['custom', ...BUILT_IN_TYPES.keys()],
  doc: 'Which built-in tool this is. A custom tool needs no type.',
};
const object = (fields: Fields, doc = ''): Shape => ({ type: 'object', fields, doc });
const list = (items: Shape, doc: string): Shape => ({ type: 'array', items, doc });
const field = (type: 'string' | 'number' | 'integer' | 'boolean', doc: string): Shape => ({ type, doc });

const SCHEMA_FIELDS: Record<string, Shape> = {};
const SCHEMA = object(SCHEMA_FIELDS, 'A schema.');
Object.assign(SCHEMA_FIELDS, {
  type: { type: 'string', values: TYPE_NAMES, doc: 'The kind of value.' },
  description: field('string', 'What to pass. Claude reads it, and both kinds of search match it.'),
  properties: { type: 'object', each: SCHEMA, doc: "The object's members, each with a schema." },
  required: list(field('string', 'The name of a property.'), 'The properties that must be given.'),
  additionalProperties: field(
    'boolean',
    'Whether other properties are allowed. A strict tool needs `false` on every object.',
  ),
  items: { ...SCHEMA, doc: 'The schema of every item of an array.' },
  prefixItems: list(SCHEMA, 'The schemas of the first items of a tuple.'),
  enum: list(field('string', 'An allowed value.'), 'The only values allowed. BM25 matches them.'),
  const: field('string', 'The only value allowed.'),
  default: field('string', 'What is assumed when the value is left out.'),
  format: { type: 'string', values: STRICT_FORMATS, doc: 'What kind of string it is.' },
  pattern: field('string', 'A regular expression that the string must match.'),
  minimum: field('number', 'The least value allowed. Not on a strict tool.'),
  maximum: field('number', 'The greatest value allowed. Not on a strict tool.'),
  minLength: field('integer', 'The fewest characters allowed.'),
  maxLength: field('integer', 'The most characters allowed.'),
  minItems: field('integer', 'The fewest items allowed. On a strict tool, 0 or 1.'),
  maxItems: field('integer', 'The most items allowed. Not on a strict tool.'),
  anyOf: list(SCHEMA, 'Alternatives. Not at the root of `input_schema`.'),
  $defs: { type: 'object', each: SCHEMA, doc: 'Schemas for `$ref` to point to.' },
  $ref: field('string', 'A schema defined elsewhere in this one, such as `#/$defs/address`.'),
} satisfies Fields);

const SEARCHES = list(object(SAVED_SEARCH_FIELDS), 'Saved searches, which run as tests.');

export function catalogAt(document: Document, { entry }: Cursor): Catalog {
  return entry ? document.catalogHolding(entry) : document.catalog;
}

export function shapeAt(document: Document, cursor: Cursor, path: Path): Shape | undefined {
  const { area, root } = cursor;
  if (area === 'entry') return descend(entryShape(asObject(root) ?? {}, catalogAt(document, cursor).isForeign), path);
  if (area === 'list' || document.isSettings) return undefined;
  if (document.role === 'searches')
    return descend(
      object({ catalog: field('string', "The path to the tools, from this file's folder."), searches: SEARCHES }),
      path,
    );

  const holderPath = document.searchList.path.slice(0, -1);
  const choice = asString(valueAt(root, [...holderPath, 'tool_choice', 'type']));
  const toolChoice = object(
    {
      type: {
        type: 'string',
        values: Object.keys(TOOL_CHOICES),
        doc: 'Whether Claude may, must or cannot call a tool.',
      },
      ...own<Fields>(TOOL_CHOICES, choice ?? 'tool'),
    },
    'How Claude may use the tools.',
  );
  // A request is sent as it stands, so it is never offered a key of ours.
  const isRequest = valueAt(root, [...holderPath, 'messages']) !== undefined;
  const hasSearches = valueAt(root, [...holderPath, 'searches']) !== undefined;
  const holder = object({ ...(isRequest && { tool_choice: toolChoice }), ...(hasSearches && { searches: SEARCHES }) });
  return holderPath.every((step, index) => path[index] === step)
    ? descend(holder, path.slice(holderPath.length))
    : undefined;
}

function entryShape(written: JsonObject, isForeign: boolean): Shape {
  const builtIn = builtInType(written.type);
  if (builtIn)
    return object({
      type: TYPE,
      ...(builtIn.name && {
        name: { type: 'string', values: [builtIn.name], doc: 'The name that this type demands.' },
      }),
      ...builtIn.fields,
    });
  const input_schema = { ...SCHEMA, doc: CUSTOM.input_schema.doc };
  const dialect = dialectOf(written);
  if (!isForeign || dialect === ANTHROPIC) return object({ ...CUSTOM, input_schema, type: TYPE });
  const [key, inner] = dialect?.schema ?? [];
  const body = object({
    name: CUSTOM.name,
    description: CUSTOM.description,
    ...(key && { [key]: inner ? object({ [inner]: input_schema }) : input_schema }),
  });
  return dialect?.wrapper ? object({ [dialect.wrapper]: body }) : body;
}

function descend(shape: Shape | undefined, [step, ...rest]: Path): Shape | undefined {
  if (step === undefined || !shape) return shape;
  if (shape.type === 'array') return descend(shape.items, rest);
  return shape.type === 'object' ? descend(shape.each ?? own(shape.fields ?? {}, String(step)), rest) : undefined;
}
