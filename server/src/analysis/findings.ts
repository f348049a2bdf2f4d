import { writtenPath, type Entry } from '../catalog/entry.ts';
import { toPointer, valueAt, type Path } from '../catalog/json.ts';
import { memoize } from '../catalog/memo.ts';
import type { SourceFile } from '../catalog/source-file.ts';
import { spanToShow, type Tree } from '../catalog/tree.ts';
import { shiftSpan } from '../edit/text-edit.ts';
import type { Json, Span } from '../protocol.ts';
import type { Report } from '../rules/rule.ts';
import type { Severity } from '../settings/settings.ts';
import type { Found } from './checker.ts';
import type { Document } from './document.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  span: Span;
  found: Found;
}

/** In the order of the file. */
export function findingsOf(document: Document): Finding[] {
  return place(document, document.checker.found()).sort(byPlace);
}

/** The first `limit` by severity and, within one, by distance from an offset. */
export function mostPressing(document: Document, limit: number, around: number): Finding[] {
  const center = document.source.list?.indexAt(around) ?? 0;
  const distance = (found: Found | undefined): number =>
    found ? Math.abs((found.entry ?? center) - center) : Infinity;
  const groups: Record<Severity, Found[]> = { error: [], warning: [], info: [], hint: [] };
  for (const found of document.checker.found()) groups[found.judged.severity].push(found);
  const chosen: Found[] = [];
  for (const group of Object.values(groups)) {
    if (chosen.length === limit) break;
    // Nearly sorted already, so the two directions from the center can be merged without sorting by distance.
    group.sort((a, b) => (a.entry ?? center) - (b.entry ?? center));
    let after = group.findLastIndex(({ entry }) => (entry ?? center) < center) + 1;
    let before = after - 1;
    while (chosen.length < limit && (before >= 0 || after < group.length)) {
      chosen.push(
        group[distance(group[after]) <= distance(before < 0 ? undefined : group[before]) ? after++ : before--]!,
      );
    }
  }
  return place(document, chosen);
}

const byPlace = (a: Finding, b: Finding): number => a.span.start - b.span.start;

export function findingsIn(document: Document, { start, end }: Span): Finding[] {
  const indexes = new Set(document.source.list?.indexesIn({ start, end }));
  const nearby = document.checker.found().filter(({ entry }) => entry === undefined || indexes.has(entry));
  return place(document, nearby)
    .filter(({ span }) => span.start <= end && start <= span.end)
    .sort(byPlace);
}

const spansOf = memoize((_entry: Entry) => new Map<string, Span>());

function place({ source }: Document, all: readonly Found[]): Finding[] {
  let latest: { index: number; tree: Tree } | undefined;
  const spanInEntry = (index: number, report: Report): Span => {
    const entry = source.entries[index]!;
    const path = pathAsWritten(entry, report);
    const key = `${report.anchor} ${toPointer(path)}`;
    const spans = spansOf(entry);
    if (!spans.has(key)) {
      if (latest?.index !== index) latest = { index, tree: source.entryTree(index) };
      spans.set(key, spanToShow(latest.tree, path, report.anchor));
    }
    return spans.get(key)!;
  };
  const spanOf = ({ judged, entry }: Found): Span => {
    const { report } = judged;
    if (entry === undefined) return report.span ?? spanInFrame(source, report);
    judged.span ??= report.span ?? spanInEntry(entry, report);
    return shiftSpan(judged.span, source.list!.valueSpan(entry).start);
  };
  return all.map((found) => ({
    rule: found.judged.rule.id,
    severity: found.judged.severity,
    message: found.judged.report.message,
    span: spanOf(found),
    found,
  }));
}

function spanInFrame(source: SourceFile, { path, anchor }: Report): Span {
  const place = source.list?.place;
  if (place?.layout === 'lines') return { start: place.start, end: place.start + 1 };
  return source.fromFrame(spanToShow(source.frame.tree, path, anchor));
}

function pathAsWritten(entry: Entry, { path, asWritten }: Report): Path {
  return asWritten ? path : writtenPath(entry, path);
}

/** A JSON Pointer to the finding or, for something that is missing, to where it belongs. */
export function pointerTo({ source }: Document, { judged: { report }, entry }: Found): string {
  if (entry === undefined) return toPointer(existing(source.frame.value, report.path));
  const listed = source.entries[entry]!;
  return toPointer([...source.entryPath(entry), ...existing(listed.slot.value, pathAsWritten(listed, report))]);
}

function existing(root: Json | undefined, path: Path): Path {
  return path.length === 0 || valueAt(root, path) !== undefined ? path : existing(root, path.slice(0, -1));
}
