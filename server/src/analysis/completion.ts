import type { Shape } from '../api/shape.ts';
import { builtInType, SEARCH_TOOLS } from '../api/tool-types.ts';
import { asArray, asObject, asString, valueAt } from '../catalog/json.ts';
import { skipTrivia } from '../catalog/scanner.ts';
import { SEARCH_FIELD, type Span } from '../protocol.ts';
import { inRequest } from '../rules/support/request.ts';
import { propertiesOf } from '../schema/walk.ts';
import { excerpt } from '../search/excerpt.ts';
import { isSearchable } from '../search/fields.ts';
import { SAVED_SEARCH_FIELDS } from '../search/saved.ts';
import { placeAt, type Place } from './cursor.ts';
import type { Document } from './document.ts';
import { catalogsFor } from './names.ts';
import { shapeAt } from './vocabulary.ts';

export interface Completion {
  label: string;
  kind: 'key' | 'value' | 'tool' | 'snippet';
  /** Markdown for our own words; a tool's description is plain text. */
  doc?: string | undefined;
  /** In the protocol's snippet syntax. */
  snippet: string;
}

export interface Completions {
  items: Completion[];
  span: Span;
  /** Where a comma must go as well, away from the span. */
  commaAt: number | undefined;
  /** More names match than are listed, so the editor should ask again as the user types. */
  incomplete: boolean;
}

const MAX_NAMES = 200;

const ENTRY_SNIPPETS: Completion[] = [
  {
    label: 'tool',
    kind: 'snippet',
    doc: 'A custom tool with one argument.',
    snippet: JSON.stringify(
      {
        name: '${1:service_verb_noun}',
        description: '$2',
        input_schema: {
          type: 'object',
          properties: { '${3:argument}': { type: '${4:string}', description: '$5' } },
          required: ['$3'],
        },
      },
      undefined,
      '\t',
    ),
  },
  ...Object.values(SEARCH_TOOLS).map(({ type, name }): Completion => ({
    label: name,
    kind: 'snippet',
    doc: builtInType(type)!.doc,
    snippet: `{ "type": "${type}", "name": "${name}" }`,
  })),
  {
    label: 'mcp_toolset',
    kind: 'snippet',
    doc: 'The tools of a remote MCP server, all deferred.',
    snippet: '{ "type": "mcp_toolset", "mcp_server_name": "$1", "default_config": { "defer_loading": true } }',
  },
];

export function complete(document: Document, offset: number): Completions | undefined {
  if (document.role === 'other' || document.refusal) return undefined;
  const place = placeAt(document, offset);
  if (!place) return undefined;
  const answer = (items: Completion[]): Completions => ({
    items: items.slice(0, MAX_NAMES),
    span: place.token,
    commaAt: place.commaAt === place.token.start ? undefined : place.commaAt,
    incomplete: items.length > MAX_NAMES,
  });
  if (place.area === 'list') return answer(completeEntry(document, place));
  if (place.atKey) return answer(completeKey(document, place));
  return answer(namesTool(document, place) ? completeToolName(document, place) : completeValue(document, place));
}

function completeEntry(document: Document, place: Place): Completion[] {
  if (document.catalog.isForeign || document.source.list?.place.layout !== 'array') return [];
  const after = nextCharacter(document, place) === '{' ? ',' : '';
  const before = place.commaAt === place.token.start ? ', ' : '';
  return ENTRY_SNIPPETS.map((item) => ({ ...item, snippet: before + item.snippet + after }));
}

function completeKey(document: Document, place: Place): Completion[] {
  const parent = place.path.slice(0, -1);
  const shape = shapeAt(document, place, parent);
  const present = asObject(valueAt(place.root, parent)) ?? {};
  const hasValue = nextCharacter(document, place) === ':';
  const comma = nextCharacter(document, place) === '"' ? ',' : '';
  return Object.entries(shape?.type === 'object' ? (shape.fields ?? {}) : {})
    .filter(([key]) => !Object.hasOwn(present, key) || (hasValue && key === place.path.at(-1)))
    .map(([key, member]) => ({
      label: key,
      kind: 'key',
      doc: member.doc,
      snippet: asSnippet(key) + (hasValue ? '' : `: ${blankFor(key, member)}${comma}`),
    }));
}

function nextCharacter({ source }: Document, { token }: Place): string | undefined {
  const ahead = source.buffer.slice(token.end, token.end + 1000);
  return ahead[skipTrivia(ahead, 0)];
}

function blankFor(key: string, shape: Shape): string {
  if (key === 'cache_control') return '{ "type": "ephemeral" }';
  if (key === 'input_schema') return '{ "type": "object", "properties": {$1} }';
  return {
    string: '"$1"',
    boolean: key === 'additionalProperties' ? '${1:false}' : '${1:true}',
    integer: '$1',
    number: '$1',
    array: '[$1]',
    object: '{$1}',
  }[shape.type];
}

function completeValue(document: Document, place: Place): Completion[] {
  const { path, root, area } = place;
  const shape = shapeAt(document, place, path);
  const strings = (values: readonly string[]): Completion[] =>
    values.map((label) => ({
      label,
      kind: 'value',
      doc: path.length === 1 ? builtInType(label)?.doc : undefined,
      snippet: asSnippet(label),
    }));
  if (area === 'entry' && path.at(-2) === 'required') {
    const schema = valueAt(root, path.slice(0, -2));
    return strings(
      Object.keys(propertiesOf(schema)).filter((name) => !asArray(asObject(schema)?.required).includes(name)),
    );
  }
  if (area === 'entry' && path[0] === 'mcp_server_name') {
    return strings(
      asArray(valueAt(document.source.frame.draft, inRequest(document.catalog, 'mcp_servers'))).flatMap(
        (server) => asString(asObject(server)?.name) ?? [],
      ),
    );
  }
  if (area === 'frame' && path.at(-2) === 'searches') {
    return Object.values(SEARCH_FIELD).map((key) => ({
      label: key,
      kind: 'snippet',
      doc: SAVED_SEARCH_FIELDS[key]?.doc,
      snippet: `{ "${key}": "$1", "expect": ["$2"] }`,
    }));
  }
  if (shape?.type === 'boolean') return ['true', 'false'].map((label) => ({ label, kind: 'value', snippet: label }));
  return strings(shape?.type === 'string' ? (shape.values ?? []) : []);
}

function namesTool({ isSettings }: Document, { area, path }: Place): boolean {
  const inList = typeof path.at(-1) === 'number';
  if (isSettings) return inList && (path[0] === 'keepLoaded' || path[0] === 'ignore');
  const isExpectation = inList && (path.at(-2) === 'expect' || path.at(-2) === 'reject');
  return (
    area === 'frame' &&
    (isExpectation || path.at(-1) === 'tool_name' || (path.at(-1) === 'name' && path.at(-2) === 'tool_choice'))
  );
}

function completeToolName(document: Document, { text }: Place): Completion[] {
  const typed = text.replaceAll('"', '').toLowerCase();
  const all = catalogsFor(document).flatMap(({ source }) => source.entries.filter(isSearchable));
  const matching = all.length > MAX_NAMES ? all.filter(({ name }) => name.toLowerCase().includes(typed)) : all;
  return matching.slice(0, MAX_NAMES + 1).map(({ name, description = '' }) => ({
    label: name,
    kind: 'tool',
    doc: excerpt(description, [], 200).text,
    snippet: asSnippet(name),
  }));
}

function asSnippet(text: string): string {
  return JSON.stringify(text).replace(/[\\$}]/g, '\\$&');
}
