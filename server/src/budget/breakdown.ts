import type { Catalog } from '../model/catalog.ts';
import { labelOf } from '../model/entry.ts';
import { namespaceOf } from '../model/namespace.ts';
import type { Settings } from '../settings/settings.ts';
import { shareSaved, type Budget, type ToolCost } from '../shared/budget.ts';
import { asString } from '../shared/json.ts';
import { definitionsOf, estimateTokens, modelFor, promptTokens, searchToolTokens, toolTokens } from './estimate.ts';
import { costSearches, NO_RUNS, type SavedRuns } from './search-costs.ts';

const NO_NAMESPACE = '(other)';

/** A prefix counts as a namespace once two tools share it. */
export function namespacesOf(names: readonly string[]): (name: string) => string {
  const sizes = new Map<string | undefined, number>();
  for (const prefix of names.map(namespaceOf)) sizes.set(prefix, (sizes.get(prefix) ?? 0) + 1);
  return (name) => {
    const prefix = namespaceOf(name);
    return prefix !== undefined && (sizes.get(prefix) ?? 0) > 1 ? prefix : NO_NAMESPACE;
  };
}

export function budgetOf(catalog: Catalog, settings: Settings, heaviest = Infinity, runs: SavedRuns = NO_RUNS): Budget {
  const model = modelFor(catalog);
  const definitions = catalog.entries.flatMap((entry, index) =>
    definitionsOf(entry).map((definition) => ({ ...definition, index })),
  );
  const names = definitions.map(({ tool }) => asString(tool.name) ?? '');
  const namespaceFor = heaviest > 0 ? namespacesOf(names) : (): string => NO_NAMESPACE;
  const tools = definitions.map(({ tool, deferred, index }, position): ToolCost => ({
    name: names[position]!,
    index,
    namespace: namespaceFor(names[position]!),
    tokens: toolTokens(tool, model),
    deferred,
  }));

  const namespaces = new Map<string, Budget['namespaces'][number]>();
  for (const { namespace: name, tokens, deferred } of tools) {
    const sum = namespaces.get(name) ?? { name, tools: 0, tokens: 0, upfront: 0 };
    namespaces.set(name, {
      name,
      tools: sum.tools + 1,
      tokens: sum.tokens + tokens,
      upfront: sum.upfront + (deferred ? 0 : tokens),
    });
  }
  const top = <Item extends { tokens: number }>(items: Item[]): Item[] =>
    heaviest > 0 ? items.sort((a, b) => b.tokens - a.tokens).slice(0, heaviest) : [];
  const { mean, searches } = costSearches(tools, runs);
  const estimate = estimateTokens(catalog);
  const tokens = { ...estimate, perSearch: mean ?? estimate.perSearch };
  return {
    model: model.id,
    tokens,
    saved: shareSaved(tokens),
    searches,
    prompt: promptTokens(catalog),
    searchTool: searchToolTokens(catalog),
    // A file in another dialect is a source for a catalog, and can defer nothing.
    maxUpfrontTokens: catalog.isForeign ? undefined : settings.maxUpfrontTokens,
    toolCount: tools.length,
    deferredCount: tools.filter(({ deferred }) => deferred).length,
    tools: top(tools),
    namespaces: top([...namespaces.values()]),
    partlyKnownCount: catalog.tally.partlyKnown.length,
    uncounted: catalog.tally.typed
      .filter((entry) => !entry.builtIn?.search && definitionsOf(entry).length === 0)
      .map(labelOf),
  };
}
