// From findings to places in the text, which are worked out only for those that are shown.
import { pathAsWritten } from '../../model/problem.ts';
import type { Severity } from '../../settings/settings.ts';
import { toPointer, valueAt, type Json, type Path } from '../../shared/json.ts';
import { firstIndexWhere } from '../../shared/sorted.ts';
import type { Place, Span } from '../../shared/span.ts';
import type { Document } from '../../workspace/document.ts';
import type { Finding } from './finding.ts';

export interface PlacedFinding extends Finding {
  span: Place;
}

/** File by file, in the order of the text. */
export function placeAll(document: Document, findings: readonly Finding[]): PlacedFinding[] {
  return findings.map((finding) => place(document, finding)).sort(byPlace);
}

function byPlace({ span: a }: PlacedFinding, { span: b }: PlacedFinding): number {
  return a.file === b.file ? a.start - b.start : (a.file ?? '') < (b.file ?? '') ? -1 : 1;
}

/** Without those that are about the file's tools, but stand in another file. */
export function shownIn(document: Document, findings: readonly Finding[]): readonly Finding[] {
  return document.home === document
    ? findings
    : findings.filter(({ span }) => (span?.file ?? document.path) === document.path);
}

export function placeWithin(document: Document, findings: readonly Finding[], within: Span): PlacedFinding[] {
  const entries = new Set(document.entriesAt(within));
  const mayBeHere = ({ entry }: Finding): boolean => !entry || entries.has(entry) || document.home.source.sharesText;
  return placeAll(document, shownIn(document, findings).filter(mayBeHere)).filter(
    ({ span }) => span.start <= within.end && within.start <= span.end,
  );
}

/** The first `limit` by severity and, within one, by distance from an offset. They come as the checker orders them. */
export function placeMostPressing(
  document: Document,
  findings: readonly Finding[],
  limit: number,
  around: number,
): PlacedFinding[] {
  const groups: Record<Severity, Finding[]> = { error: [], warning: [], info: [], hint: [] };
  for (const finding of findings) groups[finding.severity].push(finding);
  const chosen: Finding[] = [];
  for (const group of Object.values(groups)) {
    const room = limit - chosen.length;
    const firstInEntry = firstIndexWhere(group.length, (index) => group[index]!.entry !== undefined);
    chosen.push(...group.slice(0, Math.min(room, firstInEntry)));
    chosen.push(...nearest(document, group.slice(firstInEntry), room - firstInEntry, around));
  }
  return chosen.map((finding) => place(document, finding));
}

/** Goes outward from the offset, one step to each side in turn. */
function nearest(
  { home: { source } }: Document,
  inOrder: readonly Finding[],
  count: number,
  around: number,
): Finding[] {
  let after = firstIndexWhere(inOrder.length, (index) => source.extentOf(inOrder[index]!.entry!).end >= around);
  let before = after - 1;
  const chosen: Finding[] = [];
  while (chosen.length < Math.min(count, inOrder.length)) {
    const goesBack = after === inOrder.length || (before >= 0 && chosen.length % 2 === 1);
    chosen.push(inOrder[goesBack ? before-- : after++]!);
  }
  return chosen;
}

function place(document: Document, finding: Finding): PlacedFinding {
  const span = finding.span ?? document.source.locate(finding);
  return { ...finding, span: { ...span, end: Math.min(span.end, document.fileOf(span).buffer.length) } };
}

/** A JSON Pointer to the finding or, for something that is missing, to where it belongs. */
export function pointerTo({ source, home }: Document, finding: Finding): string {
  const { entry, path } = finding;
  if (!entry) return toPointer(existing(source.outer.value, path));
  return toPointer([...home.source.pathOf(entry), ...existing(entry.written, pathAsWritten(finding))]);
}

function existing(root: Json | undefined, path: Path): Path {
  return path.length === 0 || valueAt(root, path) !== undefined ? path : existing(root, path.slice(0, -1));
}
