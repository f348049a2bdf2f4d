// From the fixes that rules offer to edits.
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Catalog } from '../../model/catalog.ts';
import { WRAPPED } from '../../model/dialect.ts';
import type { Entry } from '../../model/entry.ts';
import { withRefsFollowing } from '../../model/following-refs.ts';
import type { Fix } from '../../rules/rule.ts';
import { memoize } from '../../shared/memo.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { isNameTaken } from '../editing/mentions.ts';
import { editsFor, type FileEdit } from '../writing/file-edit.ts';
import { checkerOf } from './checker.ts';
import type { Finding } from './finding.ts';
import { withTwins } from './twins.ts';

/** Without one that cannot be written, or would also change an entry that does not want it. */
export function fixesOf(document: Document, finding: Finding): (Fix & { isPreferred: boolean })[] {
  return withFreeNames(document, finding).flatMap((fix, index) =>
    isWritable(document, finding, fix) ? { ...fix, isPreferred: index === 0 && !fix.needsAuthor } : [],
  );
}

/** If it cannot be written it has no stand-in, since the next may be as drastic as turning strict mode off. */
export function preferredFixFor(document: Document, finding: Finding): Fix | undefined {
  const [preferred] = withFreeNames(document, finding);
  return preferred?.newName === undefined && !preferred?.needsAuthor ? preferred : undefined;
}

function withFreeNames(document: Document, { fixes, entry }: Finding): Fix[] {
  return (fixes?.() ?? []).filter(({ newName }) => newName === undefined || !isNameTaken(document, entry!, newName));
}

export function safeFixFor(document: Document, finding: Finding): Fix | undefined {
  const preferred =
    finding.rule.fixability === 'safe' && finding.entry?.dialect !== WRAPPED ? finding.fixes?.()[0] : undefined;
  return preferred?.safe && isWritable(document, finding, preferred) ? preferred : undefined;
}

/** Working an edit out can be costly, so it is tried only where a refusal is to be expected. */
function isWritable(document: Document, finding: Finding, fix: Fix): boolean {
  const { source, gathering } = document.home;
  if (fix.newName === undefined) return !source.sharesText || !('refused' in editFor(document, finding, fix));
  return (
    !gathering ||
    !(
      'refused' in
      source.edit([{ entry: finding.entry!, changes: [{ op: 'set', path: ['name'], value: fix.newName }] }])
    )
  );
}

/** What a fix does to its own file or package. A rename reaches others too, and is left to `renameEntries`. */
export function editFor(document: Document, finding: Finding, fix: Fix): FileEdit[] | Refusal {
  return editsFor(document, editsWithTwins(finding, fix));
}

export function editsWithTwins(finding: Finding, fix: Fix): CatalogEdit[] {
  const ofTwins = (finding.twins ?? []).flatMap((twin) => {
    const same = twin.fixes?.().find(({ title, safe }) => title === fix.title && safe === fix.safe);
    return same ? toCatalogEdits(twin, same) : [];
  });
  return [...toCatalogEdits(finding, fix), ...ofTwins];
}

export function toCatalogEdits(
  { entry, asWritten }: Finding,
  { changes = [], edits = [] }: Fix,
): readonly CatalogEdit[] {
  if (changes.length === 0) return edits;
  if (!entry) return [{ file: changes }, ...edits];
  return [{ entry, asWritten, changes: asWritten ? changes : withRefsFollowing(entry.tool, changes) }, ...edits];
}

/** Of a package, only some `files` may be meant. */
export function isWithin(
  { source }: Document,
  { entry, span }: Finding,
  files: ReadonlySet<string> | undefined,
): boolean {
  return !files || [span, entry && source.extentOf(entry)].some((place) => files.has(place?.file ?? ''));
}

/** The new names that fixes give entries. Of several tools of a catalog that would get one name, the first gets it. */
export function renamesAskedFor(
  workspace: Workspace,
  document: Document,
  files?: ReadonlySet<string>,
): Map<Entry, string> {
  const renames = new Map<Entry, string>();
  const givenIn = memoize((_catalog: Catalog) => new Set<string>());
  // The fixes of the slow rules are costly to work out, and rename nothing.
  for (const finding of checkerOf(workspace, document)
    .findings()
    .filter((each) => each.rule.checkEntry && isWithin(document, each, files))) {
    const [fix] = finding.fixes?.() ?? [];
    const newName = fix?.newName;
    if (newName === undefined || isNameTaken(document, finding.entry!, newName) || !isWritable(document, finding, fix!))
      continue;
    const given = givenIn(document.catalogHolding(finding.entry!));
    if (!given.has(newName)) for (const { entry } of withTwins(finding)) renames.set(entry!, newName);
    given.add(newName);
  }
  return renames;
}
