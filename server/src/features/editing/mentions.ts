// Where tools are named: their definitions, and every mention in a request, a saved search or the settings.
import type { Catalog } from '../../model/catalog.ts';
import { writtenPath, type Entry } from '../../model/entry.ts';
import { inRequest, namesInRequest } from '../../model/request.ts';
import { namesIn } from '../../search/saved/saved-search.ts';
import { nameInGlob, nameListsIn } from '../../settings/settings.ts';
import { asArray, asString, valueAt, type Path } from '../../shared/json.ts';
import type { Place, Span } from '../../shared/span.ts';
import { isCode } from '../../sources/formats.ts';
import type { Document } from '../../workspace/document.ts';
import { filesAbout } from '../../workspace/related.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Mention {
  document: Document;
  name: string;
  /** With its quotes, if it has any. */
  span: Span;
  /** The entry, where this is its definition. */
  defines?: Entry | undefined;
  /** The request that it stands in, if it does. */
  request?: Catalog | undefined;
}

export interface Reference extends Pick<Mention, 'name' | 'request'> {
  /** From the root of the file. */
  path: Path;
}

export interface Owner {
  document: Document;
  entry: Entry;
}

export function nameSpan({ source }: Document, entry: Entry): Place {
  return source.locate({ entry, path: entry.name === undefined ? [] : ['name'] });
}

export function referencesIn(document: Document): Reference[] {
  const { value } = document.source.outer;
  const at = (path: Path, request?: Catalog): Reference[] => {
    const written = asString(valueAt(value, path));
    return written === undefined ? [] : [{ path, request, name: document.isSettings ? nameInGlob(written) : written }];
  };
  if (document.isSettings)
    return nameListsIn(value).flatMap((list) =>
      asArray(valueAt(value, list)).flatMap((_name, index) => at([...list, index])),
    );
  return [
    ...(document.source === document.home.source ? document.catalogs : []).flatMap((catalog) =>
      namesInRequest(catalog).flatMap((path) => at(inRequest(catalog, ...path), catalog)),
    ),
    ...document.searchList.searches.flatMap(namesIn).flatMap(({ path }) => at(path)),
  ];
}

function toMention(document: Document, { path, name, request }: Reference): Mention {
  const span = document.source.locate({ path });
  return { document: document.fileOf(span), name, request, span };
}

/** In a map the name can stand twice, as the key and as a field. */
function definitionsOfName(document: Document, entry: Entry): Mention[] {
  const { name, key } = entry;
  if (name === undefined) return [];
  const spans = [nameSpan(document, entry)];
  if (key === name && hasNameField(entry)) spans.push(document.source.locate({ entry, path: [], anchor: 'key' }));
  return spans.map((span) => ({ document: document.fileOf(span), name, span, defines: entry }));
}

export function hasNameField(entry: Entry): boolean {
  return valueAt(entry.written, writtenPath(entry, ['name'])) !== undefined;
}

export function mentionAt(document: Document, offset: number): Mention | undefined {
  if (document.role === 'other' || document.refusal) return undefined;
  const isHere = ({ span, document: file }: Mention): boolean =>
    file === document && span.start <= offset && offset <= span.end;
  // In code, a tool's name may stand outside its definition.
  const entries = isCode(document.format) ? document.entries : document.entriesAt({ start: offset, end: offset });
  const definition = entries.flatMap((entry) => definitionsOfName(document, entry)).find(isHere);
  if (definition || (entries.length > 0 && !isCode(document.format))) return definition;
  return referencesIn(document)
    .map((reference) => toMention(document, reference))
    .find(isHere);
}

/** The catalogs whose tools a document can name. For the settings, those are the open ones that it governs. */
export function catalogsFor(workspace: Workspace, document: Document): Document[] {
  const candidates = document.isSettings
    ? workspace.openDocuments.filter(({ path }) => workspace.settingsDocumentFor(path) === document)
    : [document];
  return [...new Set(candidates.flatMap((candidate) => workspace.catalogOf(candidate) ?? []))];
}

/** The entries that a mention may mean. A reference means the first tool of its name, in each file that it can name. */
export function ownersOf(workspace: Workspace, { document, name, defines, request }: Mention): Owner[] {
  if (defines) return [{ document: document.home, entry: defines }];
  return catalogsFor(workspace, document).flatMap((home) => {
    const entry = (request ? [request] : [home.catalog, ...home.catalogs])
      .find((each) => each.named(name))
      ?.named(name);
    return entry ? { document: home, entry } : [];
  });
}

/** References belong to the first tool of a name, so a later one has none. */
export function isFirstOfName({ document, entry }: Owner): boolean {
  return entry.name !== undefined && document.catalogHolding(entry).named(entry.name) === entry;
}

/** The same tool in each request of its file. */
export function namesakesOf(owner: Owner): Entry[] {
  const { document, entry } = owner;
  return isFirstOfName(owner) ? document.catalogs.flatMap((catalog) => catalog.named(entry.name!) ?? []) : [entry];
}

export function isNameTaken(document: Document, entry: Entry, name: string): boolean {
  return namesakesOf({ document, entry }).some((namesake) => document.catalogHolding(namesake).named(name));
}

export function definitionOf(workspace: Workspace, mention: Mention): Mention | undefined {
  const [owner] = ownersOf(workspace, mention);
  return owner && definitionsOfName(owner.document, owner.entry)[0];
}

export async function allMentions(workspace: Workspace, mention: Mention): Promise<Mention[]> {
  const [owner] = ownersOf(workspace, mention);
  const referencesAmong = (documents: Document[]): Mention[] =>
    documents.flatMap((document) =>
      referencesIn(document)
        .filter(({ name }) => name === mention.name)
        .map((reference) => toMention(document, reference)),
    );
  if (!owner) return referencesAmong([mention.document]);
  const definitions = namesakesOf(owner).flatMap((entry) => definitionsOfName(owner.document, entry));
  return isFirstOfName(owner)
    ? [...definitions, ...referencesAmong(await filesAbout(workspace, owner.document))]
    : definitions;
}
