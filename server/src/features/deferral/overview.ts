import { isTool, labelOf } from '../../model/entry.ts';
import { excerpt } from '../../search/excerpt.ts';
import type { CatalogSummary, ToolChoice } from '../../shared/protocol.ts';
import type { Document } from '../../workspace/document.ts';
import { describeChoiceOfCatalog, whyCodeIsUnread } from '../../workspace/unread.ts';
import { whyNotDeferrable } from './refusals.ts';

export function summarize(document: Document): CatalogSummary {
  const {
    tally: { custom },
    searchModes,
  } = document.catalog;
  return {
    toolCount: custom.loaded + custom.deferred,
    deferredCount: custom.deferred,
    modes: searchModes,
    notDeferrable: whyNotDeferrable(document),
    choice: describeChoiceOfCatalog(document),

    unread: whyCodeIsUnread(document),
  };
}

/** Every entry but the search tools. */
export function toolChoices({ catalog, settings }: Document): ToolChoice[] {
  const keepsWhatIsLoaded = settings.keepLoaded.length === 0 && catalog.tally.all.deferred > 0;
  return catalog.entries
    .filter((entry) => isTool(entry) && !entry.builtIn?.search)
    .map((entry) => ({
      name: labelOf(entry),
      description: excerpt(entry.description ?? '', [], 100).text,
      deferred: entry.loading === 'deferred',
      kept: keepsWhatIsLoaded
        ? entry.loading === 'loaded'
        : settings.isKept(labelOf(entry)) || entry.tool.defer_loading === false,
    }));
}
