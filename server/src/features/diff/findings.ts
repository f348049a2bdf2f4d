// Findings are matched by what they are about, since lines move, lists are reordered and messages hold figures.
import type { ToolsDiff } from '../../model/diff.ts';
import { labelOf } from '../../model/entry.ts';
import { unmetExpectation } from '../../rules/searches/unmet-expectation.ts';
import { SEVERITIES } from '../../settings/settings.ts';
import { startsWith, toPointer, valueAt, type Json, type Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { pairOff } from '../../shared/pair-off.ts';
import { isData } from '../../sources/formats.ts';
import type { Document } from '../../workspace/document.ts';
import { checkerOf } from '../check/checker.ts';
import type { Finding } from '../check/finding.ts';
import { placeAll, type PlacedFinding } from '../check/placing.ts';
import { withTwins } from '../check/twins.ts';
import { searchesById } from '../tests/suites.ts';
import type { Pair } from './pairing.ts';
import type { Gap, Part } from './side.ts';

export interface FindingIn {
  document: Document;
  finding: PlacedFinding;
}

export interface FindingsDiff {
  new: FindingIn[];
  fixed: FindingIn[];
  gaps: { before: Gap[]; after: Gap[] };
}

export interface ComparedPair extends Pair {
  tools: ToolsDiff;
  /** Both sides are tested with the same saved searches, so a fault in those is no change. */
  sharesSearches: boolean;
}

interface Sighting {
  document: Document;
  finding: Finding;
  /** What is shown for it, and for its twins in other tools that share its text. */
  shown: Finding;
  pairIndex: number;
  /** The rule, and what it faults. */
  subject: string;
  /** Its tool or its file is on this side only, and may have gone to another catalog or come from one. */
  mayHaveMoved: boolean;
}

export function diffFindings(compared: readonly ComparedPair[]): FindingsDiff {
  const before = compared.flatMap((pair, index) => sightingsOn('before', pair, index));
  const after = compared.flatMap((pair, index) => sightingsOn('after', pair, index));
  const { pairs, gone, come } = pairOff(before, after, [
    ({ pairIndex, subject, finding }) => `${pairIndex} ${subject} ${finding.severity} ${finding.message}`,
    ({ pairIndex, subject, finding }) => `${pairIndex} ${subject} ${finding.severity}`,
    ({ pairIndex, subject }) => `${pairIndex} ${subject}`,
    ({ mayHaveMoved, subject }) => (mayHaveMoved ? subject : undefined),
  ]);
  const graver = pairs.filter(([old, now]) => rankOf(now.finding) < rankOf(old.finding)).map(([, now]) => now);
  return {
    new: toShown([...come, ...graver]),
    fixed: toShown(gone.filter((old) => !mayBeHidden(old.finding, compared[old.pairIndex]!.after))),
    gaps: { before: gapsAmong(before), after: gapsAmong(after) },
  };
}

function sightingsOn(side: 'before' | 'after', pair: ComparedPair, pairIndex: number): Sighting[] {
  const part = pair[side];
  if (!part) return [];
  const lone = new Set(side === 'before' ? pair.tools.removed : pair.tools.added);
  return findingsOf(part).flatMap(({ document, shown }) =>
    withTwins(shown).flatMap((finding) => {
      const { entry, path } = finding;
      if (pair.sharesSearches && !entry && (document.role === 'searches' || startsWith(path, document.searchList.path)))
        return [];
      const mayHaveMoved = entry ? lone.has(labelOf(entry)) : !pair.before || !pair.after;
      return { document, finding, shown, pairIndex, subject: subjectOf(document, finding), mayHaveMoved };
    }),
  );
}

function findingsOf({ workspace, document: whole, searchFiles }: Part): { document: Document; shown: Finding }[] {
  const dataFiles = (whole.gathering?.source.files ?? [])
    .map((file) => whole.fileOf({ file, start: 0, end: 0 }))
    .filter(({ format, home, isSettings }) => isData(format) && home === whole && !isSettings);
  return [whole, ...dataFiles, ...searchFiles].flatMap((document) => {
    const checker = checkerOf(workspace, document);
    // Saved searches are compared by their results.
    if (!document.gathering) checker.omit([unmetExpectation.id]);
    // A file of a package repeats those of the package's findings that stand in it.
    const isOwn = ({ span }: Finding): boolean => document.home === document || span?.file === undefined;
    return checker
      .settle()
      .findings()
      .filter(isOwn)
      .map((shown) => ({ document, shown }));
  });
}

function subjectOf(document: Document, { rule, entry, path, asWritten }: Finding): string {
  if (rule.isAbout === 'catalog') return rule.id;
  if (!entry) return JSON.stringify([rule.id, ...placeAroundTools(document, path)]);
  const place = rule.isAbout === 'tool' ? [] : withoutIndexes(asWritten ? entry.written : entry.tool, path);
  return JSON.stringify([rule.id, labelOf(entry), place]);
}

const idsByPointer = memoize(
  ({ searchList }: Document) =>
    new Map(Array.from(searchesById(searchList), ([id, { path }]) => [toPointer(path), id])),
);

function placeAroundTools(document: Document, path: Path): Json[] {
  const depth = document.searchList.path.length + 1;
  const search = idsByPointer(document).get(toPointer(path.slice(0, depth)));
  const place = withoutIndexes(document.source.outer.value, path);
  return search === undefined ? place : [search, ...place.slice(depth)];
}

/** An item of a list is known by its value if that is plain, and otherwise only as one of that list. */
function withoutIndexes(root: Json | undefined, path: Path): Json[] {
  return path.map((step, depth) => {
    if (typeof step === 'string') return step;
    const item = valueAt(root, path.slice(0, depth + 1)) ?? null;
    return [typeof item === 'object' ? null : item];
  });
}

const partlyKnownIn = memoize(({ catalogs }: Document) =>
  Map.groupBy(
    catalogs.flatMap(({ tally }) => tally.partlyKnown),
    labelOf,
  ),
);

/** A finding is not fixed just because less of its tool can be read. */
function mayBeHidden({ entry }: Finding, after: Part | undefined): boolean {
  if (!entry || !after) return false;
  const wasUnknown = new Set(entry.unknown.map(toPointer));
  const namesakes = partlyKnownIn(after.document).get(labelOf(entry)) ?? [];
  return namesakes.some(({ unknown }) => unknown.some((path) => !wasUnknown.has(toPointer(path))));
}

/** The gravest come first, and twins once. */
function toShown(sightings: readonly Sighting[]): FindingIn[] {
  const distinct = Array.from(Map.groupBy(sightings, ({ shown }) => shown).values(), ([first]) => first!);
  return [...Map.groupBy(distinct, ({ document }) => document)]
    .flatMap(([document, inIt]) => {
      const findings = inIt.map(({ finding }) => finding);
      return placeAll(document, findings).map((finding) => ({ document, finding }));
    })
    .sort((a, b) => rankOf(a.finding) - rankOf(b.finding));
}

function rankOf({ severity }: Finding): number {
  return SEVERITIES.indexOf(severity);
}

function gapsAmong(sightings: readonly Sighting[]): Gap[] {
  return sightings
    .filter(({ finding }) => finding.isUnchecked)
    .map(({ document, finding }) => ({ document, reason: finding.message }));
}
