import { featureGapOn, preferredSearchOn } from '../../api/platforms.ts';
import { SEARCH_TOOLS } from '../../api/tool-types.ts';
import { budgetOf } from '../../budget/breakdown.ts';
import { moveBreakpoints, removeBreakpoint } from '../../model/breakpoints.ts';
import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Catalog } from '../../model/catalog.ts';
import type { Change } from '../../model/change.ts';
import { addSearchTool, canDefer, deferChanges, loadChanges, switchSearchTool } from '../../model/deferral.ts';
import { isTool, labelOf, type Entry } from '../../model/entry.ts';
import { isExceptionGlob, nameMatcher, type Matcher } from '../../settings/settings.ts';
import { percentSaved, type Budget } from '../../shared/budget.ts';
import { valueAt } from '../../shared/json.ts';
import { didYouMean, listOf, plural, quote, suggest, thousands } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { SearchMode } from '../../shared/search.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { editsFor, refusalToWrite, type FileEdit } from '../writing/file-edit.ts';
import { whyNotDeferrable } from './refusals.ts';

export interface SetUpOptions {
  /** By default the one in use, or else BM25 where the platform has it. */
  mode?: SearchMode | undefined;
  /** Names or globs; by default the project's `keepLoaded`. `server/tool` is one tool of an MCP toolset. */
  keep?: readonly string[] | undefined;
}

interface SetUp {
  fileEdits: FileEdit[];
  summary: string;
  budget: Budget;
}

/** Adds the search tool, defers all that is not kept, and moves the cache breakpoint. */
export function setUpSearch(workspace: Workspace, document: Document, options: SetUpOptions): SetUp | Refusal {
  const { catalog, settings } = document;
  const refused =
    refusalToWrite(workspace, [document])?.refused ??
    whyNotDeferrable(document) ??
    findUnknown(catalog, options.keep ?? []);
  if (refused) return { refused };

  const keep = options.keep ?? settings.keepLoaded;
  const isKept = nameMatcher(keep);
  const forced = valueAt(catalog.request, ['tool_choice', 'name']);
  const mode = options.mode ?? catalog.searchModes[0] ?? preferredSearchOn(catalog.platform, catalog.model);
  const gap = featureGapOn(catalog.platform, mode, catalog.model);
  if (gap?.certain) return { refused: `${gap.reason}.` };
  if (catalog.model?.toolSearch === false) return { refused: `${catalog.model.id} does not support tool search.` };

  const stays = (entry: Entry): boolean =>
    !canDefer(entry) || isKept(labelOf(entry)) || (forced !== undefined && entry.name === forced);
  const tools = catalog.entries.filter(isTool);
  const deferred = tools.filter((entry) => !stays(entry));
  const edits: CatalogEdit[] = [
    ...tools.map((entry) => ({
      entry,
      changes: stays(entry) ? loadChanges(entry) : deferWithExceptions(catalog, entry, keep, isKept),
    })),
    ...placeSearchAndBreakpoint(catalog, options.mode, mode, deferred, tools.findLast(stays)),
  ];

  const made = editsFor(document, edits);
  if ('refused' in made) return made;
  const after = catalog.with(edits);
  if ('refused' in after) return after;
  const budget = budgetOf(after, settings, 0);
  const summary =
    (made.length > 0 ? '' : 'Nothing to change. ') + describeSaving(budget) + describeUnloaded(catalog, deferred);
  return { fileEdits: made, summary, budget };
}

/** A search tool that is there already is switched only to a mode that was `asked` for. */
function placeSearchAndBreakpoint(
  catalog: Catalog,
  asked: SearchMode | undefined,
  mode: SearchMode,
  deferred: readonly Entry[],
  lastLoaded: Entry | undefined,
): CatalogEdit[] {
  const searchTool = catalog.searchTools.find(({ builtIn }) => builtIn?.search === mode) ?? catalog.searchTools[0];
  if (!searchTool && !lastLoaded) {
    // With nothing else loaded, the breakpoint goes on the new search tool.
    const holders = catalog.tally.withBreakpoint;
    const added = {
      ...SEARCH_TOOLS[mode],
      ...(holders.length > 0 && { cache_control: holders.at(-1)!.tool.cache_control }),
    };
    return [...holders.map(removeBreakpoint), { add: [added], list: catalog.lists[0]!, at: 'first' }];
  }
  const moves = lastLoaded ? moveBreakpoints(catalog, deferred, lastLoaded) : [];
  if (!searchTool) return [...moves, addSearchTool(catalog, mode)];
  return asked && searchTool.builtIn?.search !== asked
    ? [...moves, { entry: searchTool, changes: switchSearchTool(asked) }]
    : moves;
}

/** The share comes first, since a notification shows only the start. */
function describeSaving({ tokens, saved, deferredCount, toolCount, uncounted }: Budget): string {
  const unknown = uncounted.length > 0 ? `The file does not show what ${listOf(uncounted.map(quote))} would cost.` : '';
  if (toolCount === 0) return `Tool search is set up. ${unknown}`;
  const cost = `about ${thousands(tokens.upfront)} tokens up front instead of ${thousands(tokens.all)}`;
  return `${saved >= 0.01 ? `Saves ${percentSaved(tokens)}` : 'Saves nothing yet'}: ${cost}, with ${thousands(deferredCount)} of ${plural(toolCount, 'tool')} deferred. ${unknown}`.trim();
}

/** Where search was set up before, the loaded tools were somebody's choice. */
function describeUnloaded({ tally }: Catalog, deferred: readonly Entry[]): string {
  const labels = deferred.filter(({ loading }) => loading === 'loaded').map(labelOf);
  return tally.all.deferred > 0 && labels.length > 0
    ? ` No longer loaded: ${listOf(labels.slice(0, 5).map(quote), labels.length)}.`
    : '';
}

const isGlob = (name: string): boolean => /[*?[{]/.test(name);

/** A name that the file does not show is taken for a tool of its MCP toolsets. Exceptions already there stay. */
function deferWithExceptions(catalog: Catalog, entry: Entry, keep: readonly string[], isKept: Matcher): Change[] {
  if (entry.tool.type !== 'mcp_toolset') return deferChanges(entry);
  const prefix = `${labelOf(entry)}/`;
  const labels = new Set(catalog.tally.typed.map(labelOf));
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
