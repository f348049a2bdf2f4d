import { toSourcePath } from '../catalog/dialect.ts';
import type { Entry } from '../catalog/entry.ts';
import { toPointer, valueAt, type Path } from '../catalog/json.ts';
import { memoize } from '../catalog/memo.ts';
import { SourceFile } from '../catalog/source-file.ts';
import { spanToShow, Tree } from '../catalog/tree.ts';
import { toTextEdits, type CatalogEdit } from '../edit/catalog-edit.ts';
import { shiftSpan, type TextEdit } from '../edit/text-edit.ts';
import type { Json, Span } from '../protocol.ts';
import type { Fix, Report } from '../rules/rule.ts';
import { SEVERITIES, type Severity } from '../settings/settings.ts';
import type { Found } from './checker.ts';
import type { Document } from './document.ts';

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  span: Span;
  found: Found;
}

/** The most severe `limit` findings in the order of the file, and how many that leaves out. */
export function findingsOf(document: Document, limit = Infinity): { findings: Finding[]; omitted: number } {
  const all = document.checker.found();
  const shown = all.length <= limit ? all : mostSevere(all, limit);
  return { findings: place(document, shown), omitted: all.length - shown.length };
}

export function findingsIn(document: Document, { start, end }: Span): Finding[] {
  const indexes = new Set(document.source.list?.indexesIn({ start, end }));
  const nearby = document.checker.found().filter(({ entry }) => entry === undefined || indexes.has(entry));
  return place(document, nearby).filter(({ span }) => span.start <= end && start <= span.end);
}

function mostSevere(all: readonly Found[], limit: number): Found[] {
  const shown: Found[] = [];
  for (const severity of SEVERITIES) {
    for (const found of all) if (found.judged.severity === severity && shown.push(found) === limit) return shown;
  }
  return shown;
}

const spansOf = memoize((_entry: Entry) => new Map<string, Span>());

function place({ source }: Document, all: readonly Found[]): Finding[] {
  let latest: { index: number; tree: Tree } | undefined;
  const spanInEntry = (index: number, report: Report): Span => {
    const entry = source.entries[index]!;
    const path = writtenPath(entry, report);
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
  return all
    .map((found) => ({
      rule: found.judged.rule.id,
      severity: found.judged.severity,
      message: found.judged.report.message,
      span: spanOf(found),
      found,
    }))
    .sort((a, b) => a.span.start - b.span.start);
}

function spanInFrame(source: SourceFile, { path, anchor }: Report): Span {
  const place = source.list?.place;
  if (place?.layout === 'lines') return { start: place.start, end: place.start + 1 };
  return source.fromFrame(spanToShow(source.frame.tree, path, anchor));
}

function writtenPath({ dialect }: Entry, { path, asWritten }: Report): Path {
  return dialect && !asWritten ? toSourcePath(path, dialect) : path;
}

/** A JSON Pointer to the finding or, for something that is missing, to where it belongs. */
export function pointerTo({ source }: Document, { judged: { report }, entry }: Found): string {
  if (entry === undefined) return toPointer(existing(source.frame.value, report.path));
  const listed = source.entries[entry]!;
  return toPointer([...source.entryPath(entry), ...existing(listed.slot.value, writtenPath(listed, report))]);
}

function existing(root: Json | undefined, path: Path): Path {
  return path.length === 0 || valueAt(root, path) !== undefined ? path : existing(root, path.slice(0, -1));
}

export function editsOf(
  { source }: Document,
  { judged: { report }, entry }: Found,
  { changes, edits = [] }: Fix,
): TextEdit[] {
  const own: CatalogEdit[] = !changes
    ? []
    : entry === undefined
      ? [{ file: changes }]
      : [{ entry, changes, asWritten: report.asWritten }];
  return toTextEdits(source, [...own, ...edits]);
}
