// What `toolwright list --format json` printed, read as the tools that it stands for.
import { ANTHROPIC } from '../../model/dialect.ts';
import { toEntry, type Entry } from '../../model/entry.ts';
import type { CatalogParts } from '../../model/grouping.ts';
import type { ToolList } from '../../model/tool-list.ts';
import { fromPointer, isObject, type Json, type JsonObject } from '../../shared/json.ts';
import { JSON_FORMAT } from '../../sources/json/json-format.ts';
import type { Format, Source } from '../../sources/source.ts';
import { Document } from '../../workspace/document.ts';
import { DATA_FILES } from '../../workspace/file-system.ts';
import type { Workspace } from '../../workspace/workspace.ts';

interface Row extends JsonObject {
  file: string;
  pointer: string;
  unknown: string[];
}

/** The start of a pointer that leads into a catalog of its own. */
const OWN_CATALOG = /^\/(?:requests|alternatives)\/\d+/;

const SAVED_LIST: Format = { ...JSON_FORMAT, open: (buffer, path) => withoutListing(JSON_FORMAT.open(buffer, path)) };

/** Any other document stays as it is. */
export function openIfSavedList(workspace: Workspace, document: Document): Document {
  const { path, format, stored, entries, home } = document;
  const isSavedList = format === JSON_FORMAT && entries.length > 0 && entries.every(({ written }) => isRow(written));
  return isSavedList && stored && home === document
    ? workspace.open(new Document(workspace, path, stored, SAVED_LIST))
    : document;
}

function isRow(value: Json | undefined): value is Row {
  if (!isObject(value)) return false;
  const { file, line, pointer, unknown } = value;
  return (
    typeof line === 'number' &&
    Array.isArray(unknown) &&
    [file, pointer, ...unknown].every((text) => typeof text === 'string')
  );
}

function withoutListing(json: Source): Source {
  const originals = new Map(json.lists.flatMap(({ entries }) => entries.map((row) => [toTool(row), row] as const)));
  const rowOf = (entry: Entry): Row => originals.get(entry)!.written as Row;
  // Rows are printed file by file, but searches break ties by the order of the list.
  const byIndex = (a: Entry, b: Entry): number => indexInList(rowOf(a)) - indexInList(rowOf(b));
  const toCatalog = (entries: Entry[]): CatalogParts => ({
    lists: Array.from(Map.groupBy(entries, (entry) => listHolding(rowOf(entry))).values(), (inList): ToolList => ({
      ...json.lists[0]!,
      entries: inList.sort(byIndex),
    })),
    envelope: undefined,
    isCutOff: false,
    // Whoever uses the tools of code or of a server adds the search tool.
    gathering: { mayHaveMore: !entries.every((entry) => isFromData(rowOf(entry))) },
  });
  const byCatalog = Map.groupBy([...originals.keys()], (entry) => OWN_CATALOG.exec(rowOf(entry).pointer)?.[0]);
  const catalogs = Array.from(byCatalog.values(), toCatalog);
  return {
    catalogs,
    lists: catalogs.flatMap(({ lists }) => lists),
    outer: json.outer,
    problems: { syntaxErrors: () => json.problems.syntaxErrors(), duplicateKeys: () => [], unreadTools: () => [] },
    excess: json.excess,
    sharesText: false,
    repair: () => {},
    locate: (spot) => json.locate({ ...spot, entry: spot.entry && originals.get(spot.entry) }),
    extentOf: (entry) => json.extentOf(originals.get(entry)!),
    pathOf: (entry) => json.pathOf(originals.get(entry)!),
    edit: () => ({ refused: 'A saved list is only a copy. Change the tools where they are defined.' }),
  };
}

function toTool({ written }: Entry): Entry {
  const { file: _file, line: _line, pointer: _pointer, unknown, assumedDeferred, ...value } = written as Row;
  const entry = toEntry({ value, unknown: unknown.map(fromPointer) }, ANTHROPIC);
  return assumedDeferred === true ? { ...entry, loading: 'deferred' } : entry;
}

function listHolding(row: Row): string {
  return (isFromData(row) ? row.file : '') + row.pointer.replace(/\/[^/]*$/, '');
}

function indexInList({ pointer }: Row): number {
  return Number(fromPointer(pointer).at(-1)) || 0;
}

/** A program's tool is placed wherever its text was found, which may be in a data file too. */
function isFromData({ file, pointer }: Row): boolean {
  return !pointer.startsWith('/sources/') && DATA_FILES.endings.some((ending) => file.endsWith(ending));
}
