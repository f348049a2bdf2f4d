// Works out closing lines in rounds. A round depends on nothing but the catalog and the searches, and counts only if it
// mends a search and breaks none. So the rounds come to an end, and a second run finds nothing to do.
import type { Entry } from '../../model/entry.ts';
import type { Bm25Index } from '../bm25/bm25-index.ts';
import { lineOf, listLine, withMoreWords } from './closing-line.ts';
import { demandsOf, isHelpedByWords, isMet, type Demand, type Goal, type Results } from './demands.ts';
import { repair } from './repair.ts';
import type { Lines, Tried } from './variant.ts';
import { chooseWords, wordsToWin, type Evidence } from './word-choice.ts';

const WORDS_FOR_ONE_SEARCH = 3;
/** One line cannot hold the words of more, and trying each in turn would take a round apiece. */
const MISSES_WORTH_CHASING = 3;
/** Of a tool's misses, for its line to be replaced. Otherwise the rounds would grow with the searches, for next to no gain. */
const SHARE_TO_MEND = 0.25;

export interface Task {
  goals: readonly Goal[];
  canChange: (name: string) => boolean;
}

/** Nothing if it has no word to offer. */
type Proposer = (index: Bm25Index, entry: Entry, evidence: Evidence) => string | undefined;

const forAllSearches: Proposer = (index, entry, evidence) => {
  const words = chooseWords(index, entry, evidence);
  return words.length > 0 ? listLine(words) : undefined;
};

/** For a search that is unlike the tool's others, and so has no say in the words that suit them all. */
const forOneSearch: Proposer = (index, entry, { missed }) => {
  if (missed.length > MISSES_WORTH_CHASING) return undefined;
  const words = missed.map((goal) => wordsToWin(index, entry, goal)).find(({ length }) => length > 0);
  return words && withMoreWords(lineOf(entry.description), words.slice(0, WORDS_FOR_ONE_SEARCH));
};

export function* tune(start: Tried, task: Task): Generator<void, Tried> {
  for (let best = start; ;) {
    const better = (yield* improve(best, task, forAllSearches)) ?? (yield* improve(best, task, forOneSearch));
    if (!better) return best;
    best = better;
  }
}

/** Puts other lines in the place of some that `tune` found. Each is kept only if no search is the worse for it. */
export function* reword(start: Tried, task: Task, lines: Lines): Generator<void, Tried> {
  const { kept } = sortDemands(start, task);
  const proposed = start.variant.with(new Map([...start.variant.lines, ...lines]));
  const { variant } = (yield* repair({ start, kept, canChange: () => false }, proposed)) ?? start;
  return yield* tune({ variant, results: yield* variant.run(task.goals) }, task);
}

/** Of each tool that a query misses. Where any of several tools would do, it is the first that `isChosen`. */
export function evidenceOfMissed(tried: Tried, task: Task, isChosen: (name: string) => boolean): Map<string, Evidence> {
  const { kept, unmet } = sortDemands(tried, task);
  const byTool = new Map<string, { missed: Goal[]; found: Goal[] }>();
  for (const { names, goal } of unmet.filter(isHelpedByWords)) {
    const name = names.find(isChosen);
    if (name === undefined) continue;
    if (!byTool.has(name)) byTool.set(name, { missed: [], found: [] });
    byTool.get(name)!.missed.push(goal);
  }
  for (const { names, goal } of kept.filter(isHelpedByWords))
    for (const name of names) byTool.get(name)?.found.push(goal);
  return byTool;
}

function* improve(start: Tried, task: Task, propose: Proposer): Generator<void, Tried | undefined> {
  const { variant } = start;
  const { canChange } = task;
  const { kept, unmet } = sortDemands(start, task);
  const index = yield* variant.indexed();
  const lines = new Map<string, string>();
  const evidenceByTool = evidenceOfMissed(start, task, canChange);
  for (const [name, evidence] of evidenceByTool) {
    const line = propose(index, variant.catalog.named(name)!, evidence);
    if (line !== undefined && line !== variant.lineOf(name)) lines.set(name, line);
    yield;
  }

  const hopeful = variant.with(new Map([...variant.lines, ...lines]));
  const aims = unmet.filter(({ names }) => names.some((name) => lines.has(name)));
  const helpedIn = (results: Results): Set<string> => {
    const mended = Map.groupBy(
      metAmong(aims, results).flatMap(({ names }) => names),
      (name) => name,
    );
    const isEnough = (name: string): boolean =>
      mended.has(name) &&
      (variant.lineOf(name) === undefined ||
        mended.get(name)!.length >= SHARE_TO_MEND * evidenceByTool.get(name)!.missed.length);
    return new Set([...lines.keys()].filter(isEnough));
  };
  const helped = helpedIn(yield* hopeful.run(aims.map(({ goal }) => goal)));
  if (helped.size === 0) return undefined;
  const proposed = hopeful.with(new Map([...variant.lines, ...[...lines].filter(([name]) => helped.has(name))]));

  const repaired = yield* repair({ start, kept, canChange }, proposed);
  if (!repaired) return undefined;
  const rest = yield* repaired.variant.run(task.goals.filter((goal) => !repaired.results.has(goal)));
  const results = new Map([...repaired.results, ...rest]);
  return helpedIn(results).size > 0 ? { variant: repaired.variant, results } : undefined;
}

function sortDemands({ variant, results }: Tried, { goals }: Task): { kept: Demand[]; unmet: Demand[] } {
  const demands = goals.flatMap((goal) => demandsOf(variant.catalog, goal));
  const { kept = [], unmet = [] } = Object.groupBy(demands, (demand) => (isMet(demand, results) ? 'kept' : 'unmet'));
  return { kept, unmet };
}

function metAmong(demands: readonly Demand[], results: Results): Demand[] {
  return demands.filter((demand) => isMet(demand, results));
}
