// A comparison as plain data, which is also its JSON format.
import type { CatalogDiff, ChangedSearch, Diff, Document, FindingIn } from '../../../../server/src/analysis.ts';
import { toPointer } from '../../../../server/src/shared/json.ts';
import type { Search } from '../../../../server/src/shared/search.ts';
import { expectationsOf, type Expectations } from '../../../../server/src/shared/tests.ts';
import { toInput } from '../inputs.ts';
import { locate, type LocatedFinding } from './located.ts';

export interface Sides<Value> {
  before: Value;
  after: Value;
}

type NameOf = (document: Document) => string;

export interface Changes extends Pick<CatalogDiff, 'added' | 'removed' | 'changed'> {
  /** With every tool loaded. */
  tokens: Sides<number>;
  upfrontTokens: Sides<number>;
}

/** Its path on each side, or null where it is not there. */
export interface CatalogChanges extends Changes, Sides<string | null> {}

export interface ReportedSearch extends Expectations, Omit<ChangedSearch, 'document' | 'id' | 'saved'> {
  file: string;
  pointer: string;
  line: number;
  search: Search | undefined;
}

export interface DiffReport extends Changes {
  findings: { new: LocatedFinding[]; fixed: LocatedFinding[] };
  searches: { broken: ReportedSearch[]; mended: ReportedSearch[]; skipped: number };
  catalogs: CatalogChanges[];
  partlyKnown: number;
  unread: { side: keyof Sides<unknown>; file: string; reason: string }[];
  base: { ref: string; commit: string; isBehind: boolean } | undefined;
}

export function toReport(diff: Diff, names: Sides<NameOf>, base?: DiffReport['base']): DiffReport {
  const { findings, searches, partlyKnown, gaps } = diff;
  const catalogs = diff.catalogs.map((catalog) => toChanges(catalog, names));
  const total = (key: 'tokens' | 'upfrontTokens'): Sides<number> => ({
    before: catalogs.reduce((sum, catalog) => sum + catalog[key].before, 0),
    after: catalogs.reduce((sum, catalog) => sum + catalog[key].after, 0),
  });
  const unread = (['before', 'after'] as const).flatMap((side) =>
    gaps[side].map(({ document, reason }) => ({ side, file: names[side](document), reason })),
  );
  return {
    added: catalogs.flatMap(({ added }) => added),
    removed: catalogs.flatMap(({ removed }) => removed),
    changed: catalogs.flatMap(({ changed }) => changed),
    tokens: total('tokens'),
    upfrontTokens: total('upfrontTokens'),
    findings: {
      new: findings.new.map((each) => toLocated(each, names.after)),
      fixed: findings.fixed.map((each) => toLocated(each, names.before)),
    },
    searches: {
      broken: searches.broken.map((each) => toSearch(each, names.after)),
      mended: searches.mended.map((each) => toSearch(each, names.after)),
      skipped: searches.skipped,
    },
    catalogs,
    partlyKnown,
    unread: Array.from(Map.groupBy(unread, (each) => JSON.stringify(each)).values(), ([first]) => first!),
    base,
  };
}

/** Notes and hints are advice, and fail nothing. */
export function isGrave({ severity }: LocatedFinding): boolean {
  return severity === 'error' || severity === 'warning';
}

export function isWorse({ findings, searches }: DiffReport): boolean {
  return findings.new.some(isGrave) || searches.broken.length > 0;
}

function toChanges({ before, after, tokens, ...tools }: CatalogDiff, names: Sides<NameOf>): CatalogChanges {
  return {
    before: before ? names.before(before) : null,
    after: after ? names.after(after) : null,
    ...tools,
    tokens: { before: tokens.before.all, after: tokens.after.all },
    upfrontTokens: { before: tokens.before.upfront, after: tokens.after.upfront },
  };
}

function toLocated({ document, finding }: FindingIn, nameOf: NameOf): LocatedFinding {
  const shown = locate(toInput(document), finding);
  return { ...shown.located, file: nameOf(shown.document) };
}

function toSearch({ document, id: _id, saved, ...outcome }: ChangedSearch, nameOf: NameOf): ReportedSearch {
  const { path, search } = saved;
  const { line } = document.buffer.positionAt(document.source.locate({ path, anchor: 'whole' }).start);
  return {
    file: nameOf(document),
    pointer: toPointer(path),
    line: line + 1,
    search,
    ...expectationsOf(saved),
    ...outcome,
  };
}
