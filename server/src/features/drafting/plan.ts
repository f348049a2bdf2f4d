import { basename } from 'node:path';
import { findModel, priceOf, UNKNOWN_MODEL, type Model } from '../../api/models.ts';
import { toolTokens } from '../../budget/estimate.ts';
import type { Catalog } from '../../model/catalog.ts';
import { isUnknown, type Entry } from '../../model/entry.ts';
import { needsNoSearch } from '../../search/saved/standing.ts';
import type { DraftPlan, DraftRequest } from '../../shared/drafting.ts';
import { SEARCHES_SUFFIX } from '../../shared/files.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Document } from '../../workspace/document.ts';
import { searchesFileFor } from '../../workspace/related.ts';
import { whyIncomplete } from '../../workspace/unread.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { addSearches } from '../tests/save.ts';
import { whyNoSearches } from '../tests/suites.ts';
import { notChanged, refusalToWrite, versionAfter } from '../writing/file-edit.ts';
import { instructionsFor, promptFor, REPLY_SCHEMA, type Subject } from './prompt.ts';
import { savedSoFar } from './saved-so-far.ts';

export interface DraftOptions {
  model: string;
  perTool: number;
  file?: string | undefined;
}

const DRAFTED_SUFFIX = `.drafted${SEARCHES_SUFFIX}`;

/** Asked for beyond what a tool lacks, so that one dropped search does not leave it short. */
const SPARE = 1;
const MAX_SEARCHES_A_REQUEST = 48;
/** A small job goes in small requests. So a second run parts a tool that Claude refuses from those that were sent with it. */
const MIN_REQUESTS = 16;
/** An imagined request, a search and the JSON around them. */
const TOKENS_A_SEARCH = 60;
/** Leaves room for thinking, which newer models do by default. */
const MAX_TOKENS = 8192;

/** What to send so that each tool has `perTool` saved searches. It refuses now whatever would keep them from being saved. */
export async function planDraft(
  workspace: Workspace,
  document: Document,
  { model: modelName, perTool, file = draftedFileFor(document) }: DraftOptions,
): Promise<DraftPlan | Refusal> {
  const incomplete = whyIncomplete(document);
  if (incomplete) return { refused: `Nothing was sent, since the catalog cannot be read whole. ${incomplete}` };
  const entries = toolsOf(document.catalog);
  if (entries.length === 0) return { refused: 'The catalog has no tool of its own to draft searches for.' };
  const target = workspace.loadOrBlank(file);
  const refusal = refusalToHoldDrafts(workspace, document, target);
  if (refusal) return refusal;
  const { files, expecting } = await savedSoFar(workspace, document, target);
  const unread = files.find(whyNoSearches);
  if (unread)
    return {
      refused: `Nothing was sent, since the searches in ${basename(unread.path)} cannot be counted. ${whyNoSearches(unread)}`,
    };

  const { searchModes } = document.catalog;
  const mode = searchModes.includes('regex') && !searchModes.includes('bm25') ? 'regex' : 'bm25';
  const subjects = entries.flatMap((entry): Subject[] => {
    // A search for a loaded tool always passes, so it would only flatter the recall.
    if (needsNoSearch(document.catalog, entry.name!)) return [];
    const searches = expecting(entry.name!);
    const saved = searches.filter((search) => search.mode === mode).map(({ text }) => text);
    return searches.length < perTool ? [{ entry, count: perTool - searches.length + SPARE, saved }] : [];
  });
  const model = findModel(modelName) ?? { id: modelName, ...UNKNOWN_MODEL };
  const question = { system: instructionsFor(mode), schema: REPLY_SCHEMA, maxTokens: MAX_TOKENS };
  const requests = inBatches(subjects, perTool).map((batch) => toRequest(batch, question, model));
  return { file, model: modelName, price: priceOf(model), mode, perTool, question, requests };
}

function draftedFileFor(catalog: Document): string {
  return searchesFileFor(catalog).slice(0, -SEARCHES_SUFFIX.length) + DRAFTED_SUFFIX;
}

/** Searches expect a tool by its name, so the first of a name stands for all. */
function toolsOf({ entries }: Catalog): Entry[] {
  const named = entries.filter((entry) => entry.kind === 'custom' && entry.name && !isUnknown(entry, ['name']));
  return [...Map.groupBy(named, ({ name }) => name).values()].map(([first]) => first!);
}

/** Tries a search out, to see that it can be written and that the file is then known for one of searches. */
function refusalToHoldDrafts(workspace: Workspace, catalog: Document, target: Document): Refusal | undefined {
  const misplaced = notChanged(target, `Drafted searches go in a file of their own, such as NAME${DRAFTED_SUFFIX}.`);
  if (target.isBlank && !target.unreadable && !target.path.endsWith('.json')) return misplaced;
  const trial = addSearches(workspace, catalog, target.path, [
    { search: { mode: 'bm25', text: 'trial' }, expect: ['trial'] },
  ]);
  if ('refused' in trial) return trial;
  return versionAfter(target, [trial.edit]).role === 'searches' ? refusalToWrite(workspace, [target]) : misplaced;
}

function inBatches(subjects: readonly Subject[], perTool: number): Subject[][] {
  const size = Math.min(
    Math.floor(MAX_SEARCHES_A_REQUEST / (perTool + SPARE)),
    Math.ceil(subjects.length / MIN_REQUESTS),
  );
  return [...Map.groupBy(subjects, (_subject, index) => Math.floor(index / size)).values()];
}

function toRequest(batch: readonly Subject[], { system, schema }: DraftPlan['question'], model: Model): DraftRequest {
  const prompt = promptFor(batch);
  const asked = batch.reduce((sum, { count }) => sum + count, 0);
  return {
    prompt,
    tools: batch.map(({ entry }) => entry.name!),
    lacking: asked - SPARE * batch.length,
    inputTokens: toolTokens({ description: system + prompt, input_schema: schema }, model),
    outputTokens: asked * TOKENS_A_SEARCH,
  };
}
