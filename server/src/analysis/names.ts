// Where tools are named: their definitions, and every mention in a request, a saved search or the settings.
import { basename } from 'node:path';
import { isLegalName, MAX_NAME_LENGTH } from '../api/limits.ts';
import { ANTHROPIC, toSourcePath } from '../catalog/dialect.ts';
import { asArray, asObject, asString, valueAt, type Path } from '../catalog/json.ts';
import { stringEnd } from '../catalog/scanner.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { spanToShow } from '../catalog/tree.ts';
import { shiftSpan } from '../edit/text-edit.ts';
import { quote } from '../prose.ts';
import type { Refusal, Span } from '../protocol.ts';
import { historyIn, inRequest } from '../rules/support/request.ts';
import { namesIn } from '../search/saved.ts';
import type { Document } from './document.ts';
import { editOf, type FileEdit } from './file-edit.ts';
import { relatedTo } from './related.ts';

export interface Mention {
  document: Document;
  name: string;
  /** With its quotes. */
  span: Span;
  isDefinition: boolean;
}

export function nameSpan(source: SourceFile, index: number): Span {
  return (
    definitionSpans(source, index)[0] ??
    shiftSpan(spanToShow(source.entryTree(index), []), source.list!.valueSpan(index).start)
  );
}

/** In a map the name can stand twice, as the key and as a field. */
function definitionSpans(source: SourceFile, index: number): Span[] {
  const { name, dialect, slot } = source.entries[index]!;
  const list = source.list!;
  if (name === undefined) return [];
  const node = source.entryTree(index).find(toSourcePath(['name'], dialect ?? ANTHROPIC));
  const member = list.memberSpan(index);
  const key =
    slot.key === name
      ? [shiftSpan({ start: 0, end: stringEnd(source.buffer.slice(member.start, member.end), 0) }, member.start)]
      : [];
  return [...(node ? [shiftSpan(node, list.valueSpan(index).start)] : []), ...key];
}

function referencesIn(document: Document): Mention[] {
  const { source } = document;
  const { value, tree } = source.frame;
  const strings = (path: Path): Path[] => asArray(valueAt(value, path)).map((_name, index) => [...path, index]);
  const paths = document.isSettings
    ? [
        ['keepLoaded'],
        ...Object.keys(asObject(valueAt(value, ['ignore'])) ?? {}).map((rule) => ['ignore', rule]),
      ].flatMap(strings)
    : [
        ...[
          ['tool_choice', 'name'],
          ['toolConfig', 'toolChoice', 'tool', 'name'],
          ['tool_choice', 'function', 'name'],
          ...historyIn(document.catalog).references.map(({ path }) => path),
          ...historyIn(document.catalog).calls,
        ].map((path) => inRequest(document.catalog, ...path)),
        ...document.savedSearches.flatMap(namesIn).map(({ path }) => path),
      ];
  return paths.flatMap((path) => {
    const name = asString(valueAt(value, path));
    return name === undefined ? [] : { document, name, span: source.fromFrame(tree.find(path)!), isDefinition: false };
  });
}

function definitionsIn(document: Document, index: number | undefined): Mention[] {
  const name = document.source.entries[index ?? -1]?.name;
  return name === undefined
    ? []
    : definitionSpans(document.source, index!).map((span) => ({ document, name, span, isDefinition: true }));
}

export function mentionAt(document: Document, offset: number): Mention | undefined {
  if (document.role === 'other') return undefined;
  const [index] = document.source.list?.indexesIn({ start: offset, end: offset }) ?? [];
  return (index === undefined ? referencesIn(document) : definitionsIn(document, index)).find(
    ({ span }) => span.start <= offset && offset <= span.end,
  );
}

/** The catalogs whose tools a document can name. For the settings, those are the open ones that it governs. */
export function catalogsFor(document: Document): Document[] {
  const { workspace } = document;
  const candidates = document.isSettings
    ? workspace.openDocuments.filter(({ path }) => workspace.settingsDocumentFor(path) === document)
    : [document];
  return [...new Set(candidates.flatMap((candidate) => workspace.catalogOf(candidate) ?? []))];
}

export function definitionOf({ document, name }: Mention): Mention | undefined {
  return catalogsFor(document).flatMap((catalog) => definitionsIn(catalog, catalog.catalog.indexByName.get(name)))[0];
}

export async function allMentions(mention: Mention): Promise<Mention[]> {
  const definition = definitionOf(mention);
  return mentionsAmong(definition ? await relatedTo(definition.document) : [mention.document], mention, definition);
}

function mentionsAmong(documents: readonly Document[], mention: Mention, definition: Mention | undefined): Mention[] {
  const { name } = mention;
  const home = definition?.document;
  // References belong to the first tool of a name, so a later one stands alone.
  const own = mention.isDefinition
    ? definitionsIn(mention.document, mention.document.source.list?.indexAt(mention.span.end))
    : [];
  if (own[0] && own[0].span.start !== definition?.span.start) return own;
  return [
    ...(home ? definitionsIn(home, home.catalog.indexByName.get(name)) : []),
    ...documents.flatMap(referencesIn).filter((other) => other.name === name),
  ];
}

export async function renameTool(mention: Mention, name: string): Promise<FileEdit[] | Refusal> {
  const definition = definitionOf(mention);
  if (!definition)
    return { refused: `No tool named ${quote(mention.name)} was found. Open its catalog and rename it there.` };
  const { catalog } = definition.document;
  if (catalog.named(mention.name)?.builtIn && catalog.repeatedNames.every((repeat) => repeat.name !== mention.name))
    return { refused: 'A built-in tool has a fixed name.' };
  if (!isLegalName(name)) return { refused: `A tool's name is 1 to ${MAX_NAME_LENGTH} letters, digits, "_" or "-".` };
  if (name !== mention.name && catalog.indexByName.has(name))
    return { refused: `A tool is already named ${quote(name)}.` };
  const related = await relatedTo(definition.document);
  const unreadable = related.find(({ source }) => source.frame.value === undefined);
  if (unreadable) return { refused: `Nothing was renamed: ${basename(unreadable.path)} is not valid JSON.` };
  const mentions = mentionsAmong(related, mention, definition);
  return [...new Set(mentions.map(({ document }) => document))].map((document) =>
    editOf(
      document,
      mentions
        .filter((other) => other.document === document)
        .map(({ span }) => ({ start: span.start, end: span.end, text: JSON.stringify(name) })),
    ),
  );
}
