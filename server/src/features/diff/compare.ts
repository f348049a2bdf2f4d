import { estimateTokens } from '../../budget/estimate.ts';
import { diffTools, type ToolsDiff } from '../../model/diff.ts';
import type { Tokens } from '../../shared/budget.ts';
import type { Document } from '../../workspace/document.ts';
import { diffFindings, type FindingIn } from './findings.ts';
import { holdsTools, type Pair } from './pairing.ts';
import { diffSearches, type ChangedSearch, type KeptSearch } from './searches.ts';
import type { Gap, Part } from './side.ts';

export interface CatalogDiff extends ToolsDiff {
  /** One of them is absent for a catalog that is new or deleted. */
  before: Document | undefined;
  after: Document | undefined;
  tokens: { before: Tokens; after: Tokens };
}

export interface Diff {
  /** Those that could be read whole on both sides, changed or not. */
  catalogs: CatalogDiff[];
  findings: { new: FindingIn[]; fixed: FindingIn[] };
  searches: { broken: ChangedSearch[]; mended: ChangedSearch[]; skipped: number };
  /** How many tools of the later version may have changed in a part that cannot be read. */
  partlyKnown: number;
  gaps: { before: Gap[]; after: Gap[] };
}

export interface PairToCompare extends Pair {
  /** The saved searches that both sides are tested with, in place of their own. */
  sharedSearches?: readonly KeptSearch[] | undefined;
}

const NO_TOKENS: Tokens = { all: 0, upfront: 0, perSearch: 0 };

export function compare(pairs: readonly PairToCompare[]): Diff {
  const compared = pairs
    .filter(({ before, after }) => !before?.gaps.length && !after?.gaps.length)
    .map((pair) => ({
      ...pair,
      tools: diffTools(catalogIn(pair.before)?.catalogs ?? [], catalogIn(pair.after)?.catalogs ?? []),
      sharesSearches: pair.sharedSearches !== undefined,
    }));
  const { gaps: unchecked, ...findings } = diffFindings(compared);
  const searches = compared.map((pair) => diffSearches(pair, pair.sharedSearches));
  const gapsOn = (side: keyof Pair): Gap[] => [
    ...pairs.flatMap((pair) => pair[side]?.gaps ?? []),
    ...unchecked[side],
    ...searches.flatMap(({ gaps }) => gaps[side]),
  ];
  const catalogs = compared
    .map(({ before, after, tools }) => ({ before: catalogIn(before), after: catalogIn(after), ...tools }))
    .filter(({ before, after }) => before ?? after)
    .map((each) => ({ ...each, tokens: { before: tokensOf(each.before), after: tokensOf(each.after) } }));
  return {
    catalogs,
    findings,
    searches: {
      broken: searches.flatMap(({ broken }) => broken),
      mended: searches.flatMap(({ mended }) => mended),
      skipped: searches.reduce((sum, { skipped }) => sum + skipped, 0),
    },
    partlyKnown: catalogs.flatMap(({ after }) => after?.catalogs ?? []).flatMap(({ tally }) => tally.partlyKnown)
      .length,
    gaps: { before: gapsOn('before'), after: gapsOn('after') },
  };
}

function catalogIn(part: Part | undefined): Document | undefined {
  return part && holdsTools(part) ? part.document : undefined;
}

function tokensOf(document: Document | undefined): Tokens {
  return document ? estimateTokens(document.catalog) : NO_TOKENS;
}
