import { budgetOf } from '../../budget/breakdown.ts';
import { canDefer } from '../../model/deferral.ts';
import type { Placing } from '../../shared/coverage.ts';
import { listOf, plural, thousands } from '../../shared/prose.ts';
import type { KeepSuggestions } from '../../shared/protocol.ts';
import type { Document } from '../../workspace/document.ts';
import { placingsByTool } from '../coverage/placings.ts';
import type { Trial } from '../coverage/trials.ts';

const FEWEST = 3;
const MOST = 5;

interface Evidence {
  name: string;
  calls: number;
  /** The saved searches that expect it. */
  searches: number;
  /** Those of them that do not return it, whether or not it is loaded today. */
  misses: number;
}

/**
 * The tools to keep loaded: those that are called most, then those that searches miss most, then those that more
 * searches expect than is usual. The list is never filled up with tools that nothing speaks for.
 */
export function suggestKept(
  { catalog, settings }: Document,
  trials: readonly Trial[],
  logged?: readonly { name: string; calls: number }[],
): KeepSuggestions {
  const byTool = placingsByTool(trials);
  const callsOf = new Map(logged?.map(({ name, calls }) => [name, calls]));
  const candidates = [...new Set([...callsOf.keys(), ...byTool.keys()])]
    .filter((name) => catalog.indexByName.has(name) && canDefer(catalog.named(name)!))
    .map((name) => toEvidence(name, callsOf.get(name) ?? 0, byTool.get(name) ?? []));
  const usual = medianOf(candidates.map(({ searches }) => searches).filter((searches) => searches > 0));
  const chosen = candidates
    .filter(({ calls, misses, searches }) => calls > 0 || misses > 0 || searches > usual)
    .sort((a, b) => b.calls - a.calls || b.misses - a.misses || b.searches - a.searches)
    .slice(0, MOST);

  const costs = chosen.length > 0 ? budgetOf(catalog, settings, Infinity).tools : [];
  return {
    tools: chosen.map((evidence) => ({
      ...evidence,
      tokens: costs.find(({ name }) => name === evidence.name)?.tokens,
      reason: describe(evidence),
    })),
    shortfall: describeShortfall(chosen.length, trials.length > 0, logged !== undefined),
  };
}

function toEvidence(name: string, calls: number, placings: readonly Placing[]): Evidence {
  const misses = placings.filter(({ fate }) => fate === 'missed' || fate === 'loaded').length;
  return { name, calls, searches: placings.length, misses };
}

/** The lower one of two in the middle. */
function medianOf(counts: readonly number[]): number {
  return counts.toSorted((a, b) => a - b)[(counts.length - 1) >> 1] ?? 0;
}

function describe({ calls, searches, misses }: Evidence): string {
  const saved = plural(searches, 'saved search', 'saved searches');
  const ofSearches =
    misses > 0 ? `not returned by ${thousands(misses)} of its ${saved}` : searches > 0 && `expected by ${saved}`;
  const facts = [calls > 0 && `called ${plural(calls, 'time')} in the logs`, ofSearches];
  return `It is ${listOf(facts.filter((fact) => fact !== false))}.`;
}

function describeShortfall(count: number, hasSearches: boolean, hasLogs: boolean): string | undefined {
  if (count >= FEWEST) return undefined;
  if (count > 0) return `There is evidence for only ${plural(count, 'tool')}.`;
  const causes = [
    hasSearches ? 'no tool stands out in the saved searches' : 'the catalog has no saved searches',
    ...(hasLogs ? ['the logs show no call of its tools'] : []),
  ];
  return `There is no evidence for which tools to keep loaded: ${listOf(causes)}.`;
}
