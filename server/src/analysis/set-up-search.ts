import { PLATFORMS, type Platform } from '../api/platforms.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { isTool, labelOf, type Entry } from '../catalog/entry.ts';
import { valueAt } from '../catalog/json.ts';
import type { CatalogEdit } from '../edit/catalog-edit.ts';
import type { Change } from '../edit/change.ts';
import {
  addSearchTool,
  canDefer,
  deferChanges,
  loadChanges,
  moveBreakpoints,
  switchSearchTool,
} from '../edit/deferral.ts';
import { applyEdits, composeEdits, type TextEdit } from '../edit/text-edit.ts';
import { didYouMean, listOf, plural, quote, suggest, thousands } from '../prose.ts';
import { percentSaved, type Budget, type Refusal, type SearchMode } from '../protocol.ts';
import { isExceptionGlob, nameMatcher, type Matcher } from '../settings/settings.ts';
import { budgetOf } from './budget.ts';
import type { Document } from './document.ts';
import { editOf, refusalToWrite } from './file-edit.ts';

export interface SetUpOptions {
  /** By default the one in use, or else BM25 where the platform has it. */
  mode?: SearchMode | undefined;
  /** Names or globs; by default the project's `keepLoaded`. `server/tool` is one tool of an MCP toolset. */
  keep?: readonly string[] | undefined;
}

interface SetUp {
  edits: TextEdit[];
  summary: string;
  budget: Budget;
}

export function whyNotDeferrable({ catalog, source, isJsonLines }: Document): string | undefined {
  if (catalog.isForeign)
    return 'This file is not in the Anthropic format, so it cannot hold deferral flags. Import it first.';
  if (source.isSingleTool && !isJsonLines)
    return 'This file holds one tool, not a list. Import it into a catalog first.';
  return !catalog.isHalfTyped && source.list
    ? undefined
    : 'This file is not valid JSON, or has no list of tools. Mend that first.';
}

/** Adds the search tool, defers all that is not kept, and moves the cache breakpoint. */
export function setUpSearch(document: Document, options: SetUpOptions): SetUp | Refusal {
  const { catalog, source, settings } = document;
  const { entries } = catalog;
  const refused =
    refusalToWrite([document])?.refused ?? whyNotDeferrable(document) ?? findUnknown(catalog, options.keep ?? []);
  if (refused) return { refused };

  const keep = options.keep ?? settings.keepLoaded;
  const isKept = nameMatcher(keep);
  const forced = valueAt(catalog.request, ['tool_choice', 'name']);
  const platform: Platform = PLATFORMS[catalog.platform];
  const mode =
    options.mode ?? catalog.searchModes[0] ?? (platform.gaps.bm25 && !platform.gaps.regex ? 'regex' : 'bm25');
  const gap = platform.gaps[mode];
  if (gap?.certain) return { refused: `${platform.label} ${gap.reason}.` };
  if (catalog.model?.toolSearch === false) return { refused: `${catalog.model.id} does not support tool search.` };
  const searchTool = catalog.searchTools.find(({ builtIn }) => builtIn?.search === mode) ?? catalog.searchTools[0];

  const edits: CatalogEdit[] = [];
  const deferred: number[] = [];
  let lastLoaded: number | undefined;
  entries.forEach((entry, index) => {
    if (!isTool(entry)) return;
    const stays = !canDefer(entry) || isKept(labelOf(entry)) || (forced !== undefined && entry.name === forced);
    edits.push({
      entry: index,
      changes: stays ? loadChanges(entry) : deferWithExceptions(catalog, entry, keep, isKept),
    });
    if (stays) lastLoaded = index;
    else deferred.push(index);
  });
  if (lastLoaded !== undefined) edits.push(...moveBreakpoints(entries, deferred, lastLoaded));
  else if (!searchTool && catalog.withBreakpoint.length > 0) return afterAddingSearchTool(document, mode, options);
  if (!searchTool) edits.push(addSearchTool(mode));
  else if (options.mode && searchTool.builtIn?.search !== mode)
    edits.push({ entry: searchTool.index, changes: switchSearchTool(mode) });

  const made = editOf(document, edits);
  if ('refused' in made) return made;
  const textEdits = made.edits;
  const budget = budgetOf(
    textEdits.length > 0 ? document.withText(applyEdits(source.buffer.text, textEdits)) : document,
    0,
  );
  return {
    edits: textEdits,
    summary:
      (textEdits.length > 0 ? '' : 'Nothing to change. ') +
      describeSaving(budget) +
      describeUnloaded(catalog, deferred),
    budget,
  };
}

/** With nothing else loaded, the breakpoint moves to the search tool, which must be there first. */
function afterAddingSearchTool(document: Document, mode: SearchMode, options: SetUpOptions): SetUp | Refusal {
  const first = editOf(document, [addSearchTool(mode)]);
  if ('refused' in first) return first;
  const between = applyEdits(document.source.buffer.text, first.edits);
  const rest = setUpSearch(document.withText(between), options);
  return 'refused' in rest ? rest : { ...rest, edits: composeEdits(first.edits, rest.edits, between) };
}

/** The share comes first, since a notification shows only the start. */
function describeSaving({ tokens, saved, deferredCount, toolCount, uncounted }: Budget): string {
  const unknown = uncounted.length > 0 ? `The file does not show what ${listOf(uncounted.map(quote))} would cost.` : '';
  if (toolCount === 0) return `Tool search is set up. ${unknown}`;
  const cost = `about ${thousands(tokens.upfront)} tokens up front instead of ${thousands(tokens.all)}`;
  return `${saved >= 0.01 ? `Saves ${percentSaved(tokens)}` : 'Saves nothing yet'}: ${cost}, with ${thousands(deferredCount)} of ${plural(toolCount, 'tool')} deferred. ${unknown}`.trim();
}

/** Where search was set up before, the loaded tools were somebody's choice. */
function describeUnloaded({ entries, all }: Catalog, deferred: readonly number[]): string {
  const labels = deferred.flatMap((index) => (entries[index]!.loading === 'loaded' ? labelOf(entries[index]!) : []));
  return all.deferred > 0 && labels.length > 0
    ? ` No longer loaded: ${listOf(labels.slice(0, 5).map(quote), labels.length)}.`
    : '';
}

const isGlob = (name: string): boolean => /[*?[{]/.test(name);

/** A name that the file does not show is taken for a tool of its MCP toolsets. Exceptions already there stay. */
function deferWithExceptions(catalog: Catalog, entry: Entry, keep: readonly string[], isKept: Matcher): Change[] {
  if (entry.tool.type !== 'mcp_toolset') return deferChanges(entry);
  const prefix = `${labelOf(entry)}/`;
  const labels = new Set(catalog.typed.map(labelOf));
  const unlisted = keep
    .map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name))
    .filter((name) => !name.includes('/') && !isGlob(name) && !catalog.indexByName.has(name) && !labels.has(name));
  const isException = (name: string): boolean =>
    isKept(name) || isKept(prefix + name) || valueAt(entry.tool, ['configs', name, 'defer_loading']) === false;
  return deferChanges(entry, isException, unlisted);
}

function findUnknown(catalog: Catalog, keep: readonly string[]): string | undefined {
  const labels = catalog.entries.filter(isTool).map(labelOf);
  const isUnknown = (name: string): boolean =>
    (name.includes('/') || !catalog.hasUnlistedTools) && !labels.some(nameMatcher([name, name.split('/')[0]!]));
  const unknown = keep.map((name) => (isExceptionGlob(name) ? name.slice(1) : name)).find(isUnknown);
  if (unknown === undefined) return undefined;
  const [label] = unknown.split('/');
  const what = label !== unknown ? 'MCP server named' : isGlob(unknown) ? 'tool that matches' : 'tool named';
  return `There is no ${what} ${quote(label)} to keep.${didYouMean(suggest(label!, labels))}`;
}
