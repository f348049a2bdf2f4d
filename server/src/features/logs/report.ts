import { namespacesOf } from '../../budget/breakdown.ts';
import { labelOf } from '../../model/entry.ts';
import { isHiddenUntilFound } from '../../search/reach.ts';
import { findInvalidity } from '../../search/validate.ts';
import type { Search } from '../../shared/search.ts';
import type { Document } from '../../workspace/document.ts';
import { increment, type Findings, type Traffic } from './traffic.ts';

export interface SearchUse {
  search: Search;
  times: number;
  returned: string[];
  /** The returned tools that Claude went on to call. */
  called: string[];
  foundNothing: number;
  ledToNoCall: number;
}

export interface TrafficReport {
  /** The most frequent first. */
  searches: SearchUse[];
  errorCodes: Record<string, number>;
  namespaces: { name: string; searches: number; misses: number }[];
  neverSurfaced: string[];
  mostCalled: { name: string; calls: number }[];
  untied: Findings['untied'];
}

const EVERYDAY_TOOLS = 5;

export function reportTraffic({ catalog }: Document, traffic: Traffic): TrafficReport {
  const findings = traffic.conclude();
  const namespaceFor = namespacesOf(catalog.indexByName.keys());
  const uses = new Map<string, SearchUse>();
  const errorCodes = new Map(findings.apiErrors);
  const searchesIn = new Map<string, number>();
  const missesIn = new Map<string, number>();

  for (const { search, returned, errorCode, called: calledAfter, nextCall } of findings.searches) {
    if (errorCode) increment(errorCodes, errorCode);
    if (!returned) continue;
    const key = JSON.stringify(search);
    const use = uses.get(key) ?? { search, times: 0, returned: [], called: [], foundNothing: 0, ledToNoCall: 0 };
    const called = returned.filter((name) => calledAfter.includes(name));
    uses.set(key, {
      search,
      times: use.times + 1,
      returned: [...new Set([...use.returned, ...returned])],
      called: [...new Set([...use.called, ...called])],
      foundNothing: use.foundNothing + Number(returned.length === 0),
      ledToNoCall: use.ledToNoCall + Number(returned.length > 0 && called.length === 0),
    });
    // A miss belongs to what Claude was after: the tool it called in the end, or else the best that it was offered.
    const wanted = called[0] ?? nextCall ?? returned[0];
    const namespace = wanted === undefined ? '(unknown)' : namespaceFor(wanted);
    increment(searchesIn, namespace);
    if (called.length === 0) increment(missesIn, namespace);
  }

  const surfaced = new Set([...uses.values()].flatMap(({ returned }) => returned));
  const calls = [...findings.calls]
    .filter(([name]) => catalog.indexByName.has(name))
    .map(([name, count]) => ({ name, calls: count }));
  return {
    searches: [...uses.values()].sort((a, b) => b.times - a.times || a.search.text.localeCompare(b.search.text)),
    errorCodes: Object.fromEntries(errorCodes),
    namespaces: [...searchesIn]
      .map(([name, searches]) => ({ name, searches, misses: missesIn.get(name) ?? 0 }))
      .sort((a, b) => b.misses / b.searches - a.misses / a.searches || a.name.localeCompare(b.name)),
    neverSurfaced: catalog.entries
      .filter((entry) => isHiddenUntilFound(catalog, entry) && !surfaced.has(entry.name!))
      .map(labelOf),
    mostCalled: calls.sort((a, b) => b.calls - a.calls || a.name.localeCompare(b.name)).slice(0, EVERYDAY_TOOLS),
    untied: findings.untied,
  };
}

/** The searches that led to a call, each expecting what was called. Text that a log has damaged makes no test. */
export function provenSearches(
  { catalog }: Document,
  { searches }: TrafficReport,
): { search: Search; expect: string[] }[] {
  return searches
    .map(({ search, called }) => ({ search, expect: called.filter((name) => catalog.indexByName.has(name)) }))
    .filter(({ search, expect }) => expect.length > 0 && !findInvalidity(search) && !search.text.includes('\ufffd'));
}
