import { SEARCH_TOOLS } from '../api/tool-types.ts';
import { definitionsOf, type Definition } from '../budget/estimate.ts';
import { isTool, type Entry } from '../catalog/entry.ts';
import { listOf, plural } from '../prose.ts';
import type { CountPlan, JsonObject, LivePlan, Refusal, Search } from '../protocol.ts';
import { overBudget } from '../rules/budget/over-budget.ts';
import { nameOf } from '../rules/support/wording.ts';
import { describeProblem, findInvalidity } from '../search/validate.ts';
import type { Document } from './document.ts';

/** What to send so that the API runs a search over the catalog, and nothing else. */
export function planLiveSearch(document: Document, search: Search): LivePlan | Refusal {
  const { catalog } = document;
  const problem = findInvalidity(search);
  const refused = problem ? describeProblem(problem) : describeErrors(document);
  if (refused) return { refused };

  const mode = search.mode === 'task' ? (catalog.searchModes[0] ?? 'bm25') : search.mode;
  const changes = catalog.isForeign ? ['Converted to the Anthropic format.'] : [];
  const entries = catalog.entries.filter(isTool);
  const isSent = ({ kind, builtIn }: Entry): boolean =>
    kind === 'custom' ||
    builtIn?.search === mode ||
    (kind === 'built-in' && builtIn?.runsOn === 'client' && !builtIn.needsBetaHeader);
  const sent = entries.filter(isSent);
  const leftOut = entries.filter((entry) => !isSent(entry)).map(nameOf);
  if (leftOut.length > 0) changes.push(`Left out ${listOf(leftOut)}.`);
  if (sent.every(({ builtIn }) => builtIn?.search))
    return { refused: 'The catalog has no tool of its own to search for.' };
  if (sent.some(({ hasBreakpoint }) => hasBreakpoint)) changes.push('Left out the cache breakpoints.');
  if (sent.some(({ hasCallers }) => hasCallers)) changes.push('Left out "allowed_callers".');

  const defersAll = !sent.some(({ loading, builtIn }) => loading === 'deferred' && !builtIn?.search);
  if (defersAll) changes.push('Deferred every tool, since none was.');
  const tools = sent.map(({ tool, builtIn }): JsonObject => {
    const deferred = !builtIn?.search && (defersAll || tool.defer_loading === true);
    return { ...tool, cache_control: undefined, allowed_callers: undefined, defer_loading: deferred || undefined };
  });
  const own = sent.find(({ builtIn }) => builtIn?.search);
  if (own?.loading === 'deferred') changes.push('Loaded the search tool.');
  if (own) return { tools, changes };
  return {
    tools: [SEARCH_TOOLS[mode], ...tools],
    changes: [...changes, `Added the ${mode === 'bm25' ? 'BM25' : 'regex'} search tool.`],
  };
}

/** `count_tokens` refuses server tools, so only the custom ones are counted. */
export function planCount(document: Document): CountPlan | Refusal {
  const refused = describeErrors(document);
  if (refused) return { refused };
  const definitions = document.catalog.entries.flatMap(definitionsOf);
  const bare = ({ tool: { name, description, input_schema, input_examples } }: Definition): JsonObject => ({
    name,
    description: description ?? undefined,
    input_schema,
    input_examples,
  });
  return { all: definitions.map(bare), loaded: definitions.filter(({ deferred }) => !deferred).map(bare) };
}

/** Only the tools are sent, so an error in the request around them or in a saved search does not count. */
function describeErrors({ catalog, checker }: Document): string | undefined {
  if (catalog.isHalfTyped) return 'The catalog is not valid JSON, so nothing was sent.';
  const errors = checker
    .found()
    .filter(({ judged, entry }) => judged.severity === 'error' && entry !== undefined && judged.rule !== overBudget);
  return (
    errors[0] &&
    `The catalog has ${plural(errors.length, 'error')}, so nothing was sent. ${errors[0].judged.report.message}`
  );
}
