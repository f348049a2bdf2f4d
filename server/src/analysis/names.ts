// Where tools are named: their definitions, and every mention in a request, a saved search or the settings.
import { writtenPath } from '../catalog/entry.ts';
import { asArray, asString, valueAt, type Path } from '../catalog/json.ts';
import { stringEnd } from '../catalog/scanner.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { spanToShow } from '../catalog/tree.ts';
import { shiftSpan } from '../edit/text-edit.ts';
import type { Span } from '../protocol.ts';
import { historyIn, inRequest } from '../rules/support/request.ts';
import { namesIn } from '../search/saved.ts';
import { nameInGlob, nameListsIn } from '../settings/settings.ts';
import type { Document } from './document.ts';
import { RelatedFiles } from './related.ts';

export interface Mention {
  document: Document;
  name: string;
  /** With its quotes. */
  span: Span;
  /** The index of the entry, where this is its definition. */
  defines?: number;
}

export function nameSpan(source: SourceFile, index: number): Span {
  return (
    definitionSpans(source, index)[0] ??
    shiftSpan(spanToShow(source.entryTree(index), []), source.list!.valueSpan(index).start)
  );
}

/** In a map the name can stand twice, as the key and as a field. */
function definitionSpans(source: SourceFile, index: number): Span[] {
  const entry = source.entries[index]!;
  const { name, slot } = entry;
  const list = source.list!;
  if (name === undefined) return [];
  const node = source.entryTree(index).find(writtenPath(entry, ['name']));
  const member = list.memberSpan(index);
  const key =
    slot.key === name
      ? [shiftSpan({ start: 0, end: stringEnd(source.buffer.slice(member.start, member.end), 0) }, member.start)]
      : [];
  return [...(node ? [shiftSpan(node, list.valueSpan(index).start)] : []), ...key];
}

export function referencesIn(document: Document): Mention[] {
  const { source } = document;
  const { value, tree } = source.frame;
  const strings = (path: Path): Path[] => asArray(valueAt(value, path)).map((_name, index) => [...path, index]);
  const paths = document.isSettings
    ? nameListsIn(value).flatMap(strings)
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
    const written = asString(valueAt(value, path));
    if (written === undefined) return [];
    const span = source.fromFrame(tree.find(path)!);
    return { document, span, name: document.isSettings ? nameInGlob(written) : written };
  });
}

export function definitionsIn(document: Document, index: number | undefined): Mention[] {
  const name = document.source.entries[index ?? -1]?.name;
  return name === undefined
    ? []
    : definitionSpans(document.source, index!).map((span) => ({ document, name, span, defines: index }));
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

/** The entries that a mention may mean. A reference means the first tool of its name, in each catalog that it can name. */
export function ownersOf({ document, name, defines }: Mention): { document: Document; index: number }[] {
  if (defines !== undefined) return [{ document, index: defines }];
  return catalogsFor(document).flatMap((home) => {
    const index = home.catalog.indexByName.get(name);
    return index === undefined ? [] : { document: home, index };
  });
}

export function definitionOf(mention: Mention): Mention | undefined {
  const [owner] = ownersOf(mention);
  return owner && definitionsIn(owner.document, owner.index)[0];
}

export async function allMentions(mention: Mention): Promise<Mention[]> {
  const [owner] = ownersOf(mention);
  const referencesAmong = (documents: Document[]): Mention[] =>
    documents.flatMap(referencesIn).filter(({ name }) => name === mention.name);
  if (!owner) return referencesAmong([mention.document]);
  const { document, index } = owner;
  const isFirstOfName = document.catalog.indexByName.get(mention.name) === index;
  return [
    ...definitionsIn(document, index),
    ...(isFirstOfName ? referencesAmong(await new RelatedFiles().of(document)) : []),
  ];
}
