import { definitionsOf } from '../budget/estimate.ts';
import { isTool, labelOf } from '../catalog/entry.ts';
import type { CatalogSummary, ToolChoice } from '../protocol.ts';
import { excerpt } from '../search/excerpt.ts';
import type { Document } from './document.ts';
import { whyNotDeferrable } from './set-up-search.ts';

export function summarize(document: Document): CatalogSummary {
  const { custom, searchModes } = document.catalog;
  return {
    toolCount: custom.loaded + custom.deferred,
    deferredCount: custom.deferred,
    modes: searchModes,
    notDeferrable: whyNotDeferrable(document),
  };
}

/** Every entry but the search tools. */
export function toolChoices({ catalog, settings }: Document): ToolChoice[] {
  const keepsWhatIsLoaded = settings.keepLoaded.length === 0 && catalog.all.deferred > 0;
  return catalog.entries
    .filter((entry) => isTool(entry) && !entry.builtIn?.search)
    .map((entry) => ({
      name: labelOf(entry),
      description: excerpt(entry.description ?? '', [], 100).text,
      deferred: entry.loading === 'deferred',
      kept: keepsWhatIsLoaded ? entry.loading === 'loaded' : settings.isKept(labelOf(entry)),
    }));
}

/** Also finds a toolset, by its label or by a tool that it pins. */
export function indexOfTool({ catalog }: Document, name: string): number | undefined {
  return (
    catalog.indexByName.get(name) ??
    catalog.typed.find(
      (entry) => labelOf(entry) === name || definitionsOf(entry).some(({ tool }) => tool.name === name),
    )?.index
  );
}
