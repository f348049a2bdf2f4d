import { isSearchable } from '../../search/fields.ts';
import { needsNoSearch } from '../../search/saved/standing.ts';
import {
  RANK_COLUMNS,
  type Coverage,
  type CoverageList,
  type CoverageQuery,
  type CoveredTool,
  type FaultySearch,
  type Page,
  type Placing,
  type RankSpread,
} from '../../shared/coverage.ts';
import { memoize } from '../../shared/memo.ts';
import { scoreTests } from '../../shared/scores.ts';
import { expectationsOf, type TestOutcome } from '../../shared/tests.ts';
import { findDisplacers } from './displacers.ts';
import { placingsByTool } from './placings.ts';
import type { Trial, Trials } from './trials.ts';

const PAGE_SIZES: Record<CoverageList, number> = { covered: 25, uncovered: 40, placings: 25, faulty: 5 };
const SHOWN_DISPLACERS = 6;

interface Tool {
  name: string;
  placings: Placing[];
  missed: number;
  judged: number;
  distance: number;
}

/** The totals are about the whole catalog. The lists hold only what the query asks for, so the answer stays small. */
export function coverageOf(
  run: Trials,
  { filter = '', opened, pages }: CoverageQuery,
  uriOf: (path: string) => string,
): Coverage {
  const { catalog, trials, problems } = run;
  const wanted = filter.trim().toLowerCase();
  const isShown = (name: string): boolean => name.toLowerCase().includes(wanted);
  const pageOf = <Item, Shown>(list: CoverageList, all: readonly Item[], show: (item: Item) => Shown): Page<Shown> => ({
    items: all.slice(0, PAGE_SIZES[list] * (pages?.[list] ?? 1)).map(show),
    total: all.length,
  });

  const { covered = [], uncovered = [] } = Object.groupBy(
    toolsOf(run).filter(({ name }) => isShown(name)),
    ({ placings }) => (placings.length > 0 ? 'covered' : 'uncovered'),
  );
  const openedTool = covered.find(({ name }) => name === opened);
  const toRow = ({ name, placings }: Tool): CoveredTool => ({
    name,
    isLoaded: needsNoSearch(catalog, name),
    spread: spreadOf(placings),
  });
  const coveredPage = pageOf('covered', covered, toRow);
  // Mending a tool sends it down the list, and it must not vanish while the user watches it.
  if (openedTool && !coveredPage.items.some(({ name }) => name === opened))
    coveredPage.items.unshift(toRow(openedTool));
  return {
    problems: problems.map(({ document, message }) => ({ uri: uriOf(document.path), message })),
    ...totalsOf(run),
    covered: coveredPage,
    opened: openedTool && {
      name: openedTool.name,
      placings: pageOf('placings', openedTool.placings.toSorted(byBadness), (placing) => placing),
    },
    uncovered: pageOf('uncovered', uncovered, ({ name }) => ({ name, isLoaded: needsNoSearch(catalog, name) })),
    displacers: findDisplacers(trials, isShown, SHOWN_DISPLACERS),
    faulty: pageOf('faulty', trials.filter(isFaulty), (trial) => toFaulty(trial, uriOf)),
  };
}

const totalsOf = memoize((run: Trials): Pick<Coverage, 'tools' | 'searches' | 'scores' | 'spread'> => {
  const { trials } = run;
  const tools = toolsOf(run);
  const countTools = (test: (tool: Tool) => boolean): number => tools.filter(test).length;
  const countSearches = (...statuses: TestOutcome['status'][]): number =>
    trials.filter(({ outcome }) => statuses.includes(outcome.status)).length;
  return {
    tools: {
      found: countTools(({ judged, missed }) => judged > 0 && missed === 0),
      missed: countTools(({ missed }) => missed > 0),
      unjudged: countTools(({ judged, placings }) => judged === 0 && placings.length > 0),
      uncovered: countTools(({ placings }) => placings.length === 0),
    },
    searches: {
      passed: countSearches('passed'),
      failed: countSearches('failed', 'invalid'),
      skipped: countSearches('skipped'),
    },
    scores: scoreTests(trials.map(({ saved, outcome }) => ({ ...expectationsOf(saved), ...outcome }))),
    spread: spreadOf(tools.flatMap(({ placings }) => placings)),
  };
});

/** The worst first. Searches know a tool by its name alone, so two tools of one name count once. */
const toolsOf = memoize(({ catalog, trials }: Trials): Tool[] => {
  const byTool = placingsByTool(trials);
  const names = catalog.entries.filter(isSearchable).flatMap(({ name, builtIn }) => (builtIn?.search ? [] : name));
  return Array.from(new Set(names), (name) => toTool(name, byTool.get(name) ?? [])).sort(
    (a, b) => b.missed - a.missed || b.distance - a.distance || b.judged - a.judged,
  );
});

function toTool(name: string, placings: Placing[]): Tool {
  const judged = placings.filter(({ fate }) => fate).length;
  const missed = placings.filter(({ fate }) => fate === 'missed').length;
  const distance = placings.reduce((sum, placing) => sum + distanceOf(placing), 0) / (judged || 1);
  return { name, placings, judged, missed, distance };
}

function spreadOf(placings: readonly Placing[]): RankSpread {
  const spread = Array.from({ length: RANK_COLUMNS.length + 1 }, () => ({ returned: 0, loaded: 0, missed: 0 }));
  for (const { fate, rank } of placings)
    if (fate) spread.at(rank ? RANK_COLUMNS.findIndex((last) => rank <= last) : -1)![fate]++;
  return spread;
}

/** From 0 for a first result to 1 for a tool that does not match. */
function distanceOf({ fate, rank }: Placing): number {
  return fate === 'returned' || fate === 'missed' ? 1 - 1 / (rank ?? Infinity) : 0;
}

function byBadness(a: Placing, b: Placing): number {
  return Number(b.fate === 'missed') - Number(a.fate === 'missed') || distanceOf(b) - distanceOf(a);
}

function isFaulty({ outcome: { status, onlyMissed, couldNotRun } }: Trial): boolean {
  return status === 'invalid' || (status === 'failed' && !onlyMissed) || couldNotRun === true;
}

function toFaulty({ document, saved, outcome }: Trial, uriOf: (path: string) => string): FaultySearch {
  const range = document.buffer.rangeOf(document.source.locate({ path: saved.path, anchor: 'whole' }));
  return { uri: uriOf(document.path), range, search: saved.search, reason: outcome.reasons.join(' ') };
}
