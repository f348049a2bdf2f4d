import { BYTES_PER_TOKEN, DEFERRAL_TOKENS, FORCING_TOKENS, SEARCH_TOOL_TOKENS } from '../api/limits.ts';
import { findModel, UNKNOWN_MODEL, type Model } from '../api/models.ts';
import type { Catalog } from '../model/catalog.ts';
import type { Entry } from '../model/entry.ts';
import { membersOf } from '../model/loading.ts';
import type { Tokens } from '../shared/budget.ts';
import { DEFAULT_MODEL } from '../shared/defaults.ts';
import { asArray, asObject, isObject, valueAt, type Json, type JsonObject } from '../shared/json.ts';
import { memoize } from '../shared/memo.ts';
import { DEFAULT_LIMIT } from '../shared/search.ts';

/** The keys of a tool that Claude is shown. */
export function paidPartOf({ name, description, input_schema, input_examples }: JsonObject): JsonObject {
  return { name, description, input_schema, input_examples };
}

/** On the tokenizer of the 4.5 and 4.6 models. */
export function tokensOfPart(part: JsonObject): number {
  const prose = descriptionBytes(part);
  return prose / BYTES_PER_TOKEN.prose + (Buffer.byteLength(JSON.stringify(part)) - prose) / BYTES_PER_TOKEN.structure;
}

const baseTokens = memoize((tool: JsonObject): number => tokensOfPart(paidPartOf(tool)));

function descriptionBytes(value: Json | undefined): number {
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + descriptionBytes(item), 0);
  if (!isObject(value)) return 0;
  let bytes = typeof value.description === 'string' ? Buffer.byteLength(value.description) : 0;
  for (const key in value) bytes += descriptionBytes(value[key]);
  return bytes;
}

export function modelFor({ model, modelName }: Catalog): Model {
  return model ?? (modelName === undefined ? findModel(DEFAULT_MODEL)! : { id: modelName, ...UNKNOWN_MODEL });
}

export function toolTokens(tool: JsonObject, model: Model): number {
  return Math.round(baseTokens(tool) * model.tokenFactor);
}

export interface Definition {
  tool: JsonObject;
  deferred: boolean;
}

/** The definitions that the file shows: a custom tool's own, and those that an MCP toolset pins. */
export function definitionsOf({ kind, tool, builtIn, loading }: Entry): Definition[] {
  if (kind === 'custom') return [{ tool, deferred: loading === 'deferred' }];
  if (!builtIn || !Array.isArray(tool.tools) || builtIn.members) return [];
  return membersOf(tool, builtIn).flatMap(({ enabled, deferred }, index) => {
    const pinned = asObject(asArray(tool.tools)[index]);
    return pinned && enabled ? { tool: pinned, deferred } : [];
  });
}

function tokenizerFor(catalog: Catalog): 'old' | 'new' {
  return modelFor(catalog).tokenFactor > 1 ? 'new' : 'old';
}

export function promptTokens(catalog: Catalog): number {
  const choice = valueAt(catalog.request, ['tool_choice', 'type']);
  return (
    modelFor(catalog).toolPromptTokens +
    (choice === 'any' || choice === 'tool' ? FORCING_TOKENS[tokenizerFor(catalog)] : 0)
  );
}

export function searchToolTokens(catalog: Catalog): number {
  const { searchModes, tally } = catalog;
  const tokenizer = tokenizerFor(catalog);
  if (searchModes.length === 0) return tally.all.deferred > 0 ? DEFERRAL_TOKENS[tokenizer] : 0;
  return searchModes.reduce((sum, mode) => sum + SEARCH_TOOL_TOKENS[mode][tokenizer], 0);
}

/** Reads no deferred custom tool, so it stays cheap on a large catalog. */
export function upfrontTokens(catalog: Catalog): number {
  const model = modelFor(catalog);
  let tokens = promptTokens(catalog) + searchToolTokens(catalog);
  for (const entry of catalog.entries) {
    if (entry.loading === 'deferred') continue;
    for (const { tool, deferred } of definitionsOf(entry)) tokens += deferred ? 0 : toolTokens(tool, model);
  }
  return tokens;
}

export function estimateTokens(catalog: Catalog): Tokens {
  const model = modelFor(catalog);
  const sum = (definitions: Definition[]): number =>
    definitions.reduce((total, { tool }) => total + toolTokens(tool, model), 0);
  const definitions = catalog.entries.flatMap(definitionsOf);
  const deferred = definitions.filter((definition) => definition.deferred);
  return {
    all: promptTokens(catalog) + sum(definitions),
    upfront: upfrontTokens(catalog),
    perSearch: Math.round(sum(deferred) * Math.min(1, DEFAULT_LIMIT / deferred.length)),
  };
}
