import type { Gap } from '../../api/gap.ts';
import { typeGapOf } from '../../api/model-gaps.ts';
import { findModel } from '../../api/models.ts';
import { featureGapOn, preferredSearchOn, typeGapOn } from '../../api/platforms.ts';
import type { Target } from '../../api/target.ts';
import { SEARCH_TOOLS } from '../../api/tool-types.ts';
import { definitionsOf, modelFor, type Definition } from '../../budget/estimate.ts';
import { isVacant } from '../../model/apply-change.ts';
import { isTool, nameOf, type Entry } from '../../model/entry.ts';
import { overBudget } from '../../rules/budget/over-budget.ts';
import { unsupportedByModel } from '../../rules/request/unsupported-by-model.ts';
import { unsupportedOnPlatform } from '../../rules/request/unsupported-on-platform.ts';
import { describeProblem, findInvalidity } from '../../search/validate.ts';
import { asString, type Json, type JsonObject } from '../../shared/json.ts';
import { listOf, plural } from '../../shared/prose.ts';
import type { CountPlan, LivePlan } from '../../shared/protocol.ts';
import { spellingOn, type LiveTarget } from '../../shared/providers.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Search } from '../../shared/search.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkerOf } from '../check/checker.ts';
import { withTwins } from '../check/twins.ts';

/** These hold the catalog to its own budget, platform and model, which need not be those of the call. */
const NOT_ABOUT_THE_CALL = new Set([overBudget, unsupportedByModel, unsupportedOnPlatform]);

/** What to send so that the API runs a search over the catalog, and nothing else. `target` is where the call goes. */
export function planLiveSearch(
  workspace: Workspace,
  document: Document,
  search: Search,
  target: Target = {},
): LivePlan | Refusal {
  const { catalog } = document;
  const problem = findInvalidity(search);
  const refused = problem ? describeProblem(problem) : describeErrors(workspace, document);
  if (refused) return { refused };

  const { platform = 'anthropic' } = target;
  const model = findModel(target.model);
  const gapFor = (type: string): Gap | undefined =>
    (model && typeGapOf(model, type, platform)) ?? typeGapOn(platform, type, model);
  const mode = search.mode === 'task' ? (catalog.searchModes[0] ?? preferredSearchOn(platform, model)) : search.mode;
  const lack = gapFor(SEARCH_TOOLS[mode].type);
  if (lack?.certain) return { refused: `${lack.reason}. Nothing was sent.` };

  const changes = catalog.isForeign ? ['Converted to the Anthropic format.'] : [];
  const entries = catalog.entries.filter(isTool);
  const isHarmless = ({ kind, builtIn }: Entry): boolean =>
    kind === 'custom' ||
    builtIn?.search === mode ||
    (kind === 'built-in' && builtIn?.runsOn === 'client' && !builtIn.needsBetaHeader);
  const leftOut = entries.filter((entry) => !isHarmless(entry)).map(nameOf);
  if (leftOut.length > 0) changes.push(`Left out ${listOf(leftOut)}.`);
  const sent: Entry[] = [];
  for (const entry of entries.filter(isHarmless)) {
    const gap = entry.builtIn?.runsOn === 'client' ? gapFor(asString(entry.tool.type)!) : undefined;
    if (gap) changes.push(`Left out ${nameOf(entry)}, since ${gap.reason}.`);
    else sent.push(entry);
  }
  if (sent.every(({ builtIn }) => builtIn?.search))
    return { refused: 'The catalog has no tool of its own to search for.' };
  if (sent.some(({ hasBreakpoint }) => hasBreakpoint)) changes.push('Left out the cache breakpoints.');
  if (sent.some(({ hasCallers }) => hasCallers)) changes.push('Left out "allowed_callers".');

  if (catalog.tally.partlyKnown.length > 0)
    changes.push(
      catalog.isGathered
        ? `Sent only what is known of ${plural(catalog.tally.partlyKnown.length, 'tool')}.`
        : 'Sent an empty schema where the file shows none.',
    );

  const defersAll = !sent.some((entry) => entry.loading === 'deferred' && !entry.builtIn?.search);
  if (defersAll) changes.push('Deferred every tool, since none was.');
  const tools = sent.map((entry): JsonObject => {
    const { tool: written, builtIn } = entry;
    const tool: JsonObject = builtIn ? written : { ...written, input_schema: schemaToSend(written) };
    const deferred =
      !builtIn?.search &&
      (defersAll || entry.loading === 'deferred' || (catalog.isGathered && !catalog.hasFlagFor(entry)));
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

/** `count_tokens` refuses server tools, so only the custom ones are counted. The model is the catalog's unless one is given. */
export function planCount(
  workspace: Workspace,
  document: Document,
  target: Partial<LiveTarget> = {},
): CountPlan | Refusal {
  const { platform = 'anthropic' } = target;
  const { id } = modelFor(document.catalog);
  const model = target.model ?? spellingOn(platform, document.catalog.modelName ?? id, id);
  const lack = featureGapOn(platform, 'count', findModel(model));
  if (lack?.certain) return { refused: `${lack.reason}. Nothing was sent.` };
  const refused = describeErrors(workspace, document);
  if (refused) return { refused };
  const definitions = document.catalog.entries.flatMap(definitionsOf);
  const bare = ({ tool }: Definition): JsonObject => ({
    name: tool.name,
    description: tool.description ?? undefined,
    input_schema: schemaToSend(tool),
    input_examples: tool.input_examples,
  });
  return { model, all: definitions.map(bare), loaded: definitions.filter(({ deferred }) => !deferred).map(bare) };
}

/** Only the tools are sent, so an error in the request around them or in a saved search does not count. */
function describeErrors(workspace: Workspace, document: Document): string | undefined {
  const { catalog, format } = document;
  if (catalog.isHalfTyped) return `The catalog is not valid ${format.name}, so nothing was sent.`;
  const untold = catalog.tally.partlyKnown.find(({ unknown }) =>
    unknown.some(([key]) => key !== 'input_schema' && (!catalog.isGathered || key === 'name')),
  );
  if (untold) return `The file shows only part of ${nameOf(untold)}, so nothing was sent.`;
  const errors = checkerOf(workspace, document)
    .findings()
    .flatMap(withTwins)
    .filter(
      ({ severity, entry, rule }) =>
        severity === 'error' && !NOT_ABOUT_THE_CALL.has(rule) && entry && document.catalogHolding(entry) === catalog,
    );
  return errors[0] && `The catalog has ${plural(errors.length, 'error')}, so nothing was sent. ${errors[0].message}`;
}

/** The API needs a schema, even where the file does not show it. */
function schemaToSend({ input_schema: schema }: JsonObject): Json {
  return isVacant(schema) ? { type: 'object' } : schema!;
}
