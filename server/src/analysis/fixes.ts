// From the fixes that rules offer to edits.
import type { CatalogEdit } from '../edit/catalog-edit.ts';
import { withRefsFollowing } from '../edit/following-refs.ts';
import type { Refusal } from '../protocol.ts';
import type { Fix } from '../rules/rule.ts';
import type { Found } from './checker.ts';
import type { Document } from './document.ts';
import { editOf, type FileEdit } from './file-edit.ts';

/** A rename is not offered if another tool has the name. */
export function fixesOf({ catalog }: Document, { judged }: Found): Fix[] {
  return (judged.report.fixes?.() ?? []).filter(
    ({ newName }) => newName === undefined || !catalog.indexByName.has(newName),
  );
}

/** What a fix does to its own file. A rename reaches others too, and is left to `renameEntries`. */
export function editFor(
  document: Document,
  { judged, entry }: Found,
  { changes = [], edits = [] }: Fix,
): FileEdit | Refusal {
  if (changes.length === 0) return editOf(document, edits);
  const { asWritten } = judged.report;
  const own: CatalogEdit =
    entry === undefined
      ? { file: changes }
      : {
          entry,
          asWritten,
          changes: asWritten ? changes : withRefsFollowing(document.source.entries[entry]!.tool, changes),
        };
  return editOf(document, [own, ...edits]);
}

/** The new names that fixes give entries, by index. Of several tools that would get one name, the first gets it. */
export function renamesAskedFor(document: Document): Map<number, string> {
  const indexByName = new Map<string, number>();
  // The fixes of the slow rules are costly to work out, and rename nothing.
  for (const found of document.checker.found().filter(({ judged }) => judged.rule.checkEntry)) {
    const newName = fixesOf(document, found)[0]?.newName;
    if (newName !== undefined && !indexByName.has(newName)) indexByName.set(newName, found.entry!);
  }
  return new Map([...indexByName].map(([name, index]) => [index, name]));
}
