import type { Shape } from '../../api/shape.ts';
import { builtInType, SEARCH_TOOLS } from '../../api/tool-types.ts';
import { inRequest } from '../../model/request.ts';
import { propertiesOf } from '../../schema/walk.ts';
import { excerpt } from '../../search/excerpt.ts';
import { isSearchable } from '../../search/fields.ts';
import { SAVED_SEARCH_FIELDS } from '../../search/saved/saved-search.ts';
import { isNamedForTools } from '../../shared/files.ts';
import { asArray, asObject, asString, valueAt } from '../../shared/json.ts';
import { SEARCH_FIELD } from '../../shared/search.ts';
import { EXPECTATION_KEYS } from '../../shared/tests.ts';
import type { Span } from '../../shared/span.ts';
import type { Cursor } from '../../sources/source.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { catalogsFor } from './mentions.ts';
import { catalogAt, shapeAt } from './vocabulary.ts';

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

export function complete(workspace: Workspace, document: Document, offset: number): Completions | undefined {
  const isOurs = document.role !== 'other';
  const mayBecomeOurs = document.isWorthReading || isNamedForTools(document.path);
  const cursor = (isOurs || mayBecomeOurs) && !document.refusal ? document.source.cursorAt?.(offset) : undefined;
  if (!cursor || (!isOurs && !beginsCatalog(document, cursor))) return undefined;
  const answer = (items: Completion[]): Completions => ({
    items: items.slice(0, MAX_NAMES),
    span: cursor.token,
    commaAt: cursor.commaAt === cursor.token.start ? undefined : cursor.commaAt,
    incomplete: items.length > MAX_NAMES,
  });
  if (cursor.area === 'list') return answer(completeEntry(document, cursor));
  if (cursor.atKey) return answer(completeKey(document, cursor));
  return answer(
    namesTool(document, cursor) ? completeToolName(workspace, document, cursor) : completeValue(document, cursor),
  );
}

/** A list shows that it is meant for tools by its key, or by the name of its file. */
function beginsCatalog({ path }: Document, { list }: Cursor): boolean {
  return list !== undefined && (list.path.length > 0 || isNamedForTools(path));
}

function completeEntry(document: Document, cursor: Cursor): Completion[] {
  if (catalogAt(document, cursor).isForeign || cursor.list?.layout !== 'array') return [];
  const after = cursor.following === '{' ? ',' : '';
  const before = cursor.commaAt === cursor.token.start ? ', ' : '';
  return ENTRY_SNIPPETS.map((item) => ({ ...item, snippet: before + item.snippet + after }));
}

function completeKey(document: Document, cursor: Cursor): Completion[] {
  const parent = cursor.path.slice(0, -1);
  const shape = shapeAt(document, cursor, parent);
  const present = asObject(valueAt(cursor.root, parent)) ?? {};
  const hasValue = cursor.following === ':';
  const comma = cursor.following === '"' ? ',' : '';
  return Object.entries(shape?.type === 'object' ? (shape.fields ?? {}) : {})
    .filter(([key]) => !Object.hasOwn(present, key) || (hasValue && key === cursor.path.at(-1)))
    .map(([key, member]) => ({
      label: key,
      kind: 'key',
      doc: member.doc,
      snippet: asSnippet(key) + (hasValue ? '' : `: ${blankFor(key, member)}${comma}`),
    }));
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

function completeValue(document: Document, cursor: Cursor): Completion[] {
  const { path, root, area } = cursor;
  const shape = shapeAt(document, cursor, path);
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
      asArray(valueAt(document.source.outer.draft, inRequest(catalogAt(document, cursor), 'mcp_servers'))).flatMap(
        (server) => asString(asObject(server)?.name) ?? [],
      ),
    );
  }
  if (area === 'outer' && path.at(-2) === 'searches') {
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

function namesTool({ isSettings }: Document, { area, path }: Cursor): boolean {
  const inList = typeof path.at(-1) === 'number';
  if (isSettings) return inList && (path[0] === 'keepLoaded' || path[0] === 'ignore');
  const isExpectation = inList && EXPECTATION_KEYS.some((key) => key === path.at(-2));
  return (
    area === 'outer' &&
    (isExpectation || path.at(-1) === 'tool_name' || (path.at(-1) === 'name' && path.at(-2) === 'tool_choice'))
  );
}

function completeToolName(workspace: Workspace, document: Document, { text }: Cursor): Completion[] {
  const typed = text.replaceAll('"', '').toLowerCase();
  const all = catalogsFor(workspace, document).flatMap(({ catalog }) => catalog.entries.filter(isSearchable));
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
