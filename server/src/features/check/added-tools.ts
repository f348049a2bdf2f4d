// A tool that the history defines is checked as an entry, but is written in a message, outside every list.
import { changesAsWritten } from '../../model/catalog-edit.ts';
import type { Catalog } from '../../model/catalog.ts';
import { mapPaths, type Change } from '../../model/change.ts';
import type { Entry } from '../../model/entry.ts';
import { withRefsFollowing } from '../../model/following-refs.ts';
import { pathAsWritten } from '../../model/problem.ts';
import { historyIn, inRequest, namesInRequest } from '../../model/request.ts';
import type { Fix } from '../../rules/rule.ts';
import { valueAt, type Path } from '../../shared/json.ts';
import type { Finding } from './finding.ts';

/** The same finding, with paths that lead from the root of the file. `definition` leads there too. */
export function placeInMessage(catalog: Catalog, finding: Finding, definition: Path): Finding {
  const { entry, fixes, asWritten } = finding;
  const inMessage = (fix: Fix): Fix[] => {
    const changes =
      fix.newName === undefined
        ? changesToEntry(entry!, fix, asWritten)?.map((change) => mapPaths(change, (path) => [...definition, ...path]))
        : renaming(catalog, entry!, fix.newName);
    return changes ? [{ title: fix.title, safe: fix.safe ?? false, changes }] : [];
  };
  return {
    ...finding,
    entry: undefined,
    asWritten: undefined,
    path: [...definition, ...pathAsWritten(finding)],
    fixes: fixes && ((): Fix[] => fixes().flatMap(inMessage)),
  };
}

/** Nothing for a fix that reaches beyond the entry, since it takes the entry to stand in the list. */
function changesToEntry(
  entry: Entry,
  { changes = [], edits = [] }: Fix,
  asWritten: boolean | undefined,
): Change[] | undefined {
  const own = edits.filter((edit) => 'entry' in edit).filter((edit) => edit.entry === entry);
  if (own.length < edits.length) return undefined;
  const first = { entry, asWritten, changes: asWritten ? changes : withRefsFollowing(entry.tool, changes) };
  return [first, ...own].flatMap(changesAsWritten);
}

/** A name that a listed tool has too is renamed from there, in every file that mentions it. */
function renaming(catalog: Catalog, { name }: Entry, newName: string): Change[] | undefined {
  const isTaken = catalog.named(newName) ?? historyIn(catalog).addedTools.some((added) => added.name === newName);
  if (isTaken || catalog.named(name!)) return undefined;
  return namesInRequest(catalog)
    .filter((path) => valueAt(catalog.request, path) === name)
    .map((path) => ({ op: 'set', path: inRequest(catalog, ...path), value: newName }));
}
