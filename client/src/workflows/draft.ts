// Has Claude draft saved searches, for the editor and the command line.
import pMap from 'p-map';
import type {
  Draft,
  DraftPlan,
  DraftReply,
  DraftRequest,
  Drafts,
  SavedDrafts,
} from '../../../server/src/shared/drafting.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import type { Api } from '../claude/api.ts';
import { askForJson } from '../claude/structured.ts';
import type { Usage } from '../claude/usage.ts';

export interface DraftRun {
  api: Api;
  /** It is never called while an earlier call is under way. */
  save: (drafts: Drafts) => Promise<SavedDrafts | Refusal>;
  signal: AbortSignal;
  /** Told how many of the plan's requests have been answered. */
  onProgress: (answered: number) => void;
}

export interface DraftOutcome {
  added: number;
  dropped: number;
  /** The tools that still have too few searches. */
  short: string[];
  /** The replies that were of no use, with the tools that each was about. */
  unusable: { tools: string[]; message: string }[];
  /** Why the run ended early, unless it was cancelled. */
  failures: string[];
  /** What was paid for and could not be written. */
  unsaved: Draft[];
  usage: Usage;
}

const CONCURRENCY = 4;
/** So many malformed replies in a row show an address that ignores the schema, and would bill every request in vain. */
const MAX_MALFORMED = 3;
/** Each save rewrites the file, so a large one is saved less often: this is the pause, as a multiple of the last save. */
const PAUSE_BETWEEN_SAVES = 10;

/** Saves as replies come, so that a run which is cancelled or fails keeps what it has. */
export async function draftSearches(
  plan: DraftPlan,
  { api, save, signal, onProgress }: DraftRun,
): Promise<DraftOutcome> {
  const { file, mode, perTool, question, requests } = plan;
  const short = new Set(requests.flatMap(({ tools }) => tools));
  const outcome: Omit<DraftOutcome, 'short'> = {
    added: 0,
    dropped: 0,
    unusable: [],
    failures: [],
    unsaved: [],
    usage: { inputTokens: 0, outputTokens: 0 },
  };

  const stop = (reason: string): void => {
    if (!outcome.failures.includes(reason)) outcome.failures.push(reason);
  };

  let nextSaveAt = 0;
  const saveUnsaved = async (): Promise<void> => {
    const drafts = [...outcome.unsaved];
    if (drafts.length === 0) return;
    const start = performance.now();
    const saved = await save({ file, mode, perTool, drafts }).catch((error: Error): Refusal => ({
      refused: error.message,
    }));
    nextSaveAt = performance.now() + PAUSE_BETWEEN_SAVES * (performance.now() - start);
    if ('refused' in saved) return stop(saved.refused);
    outcome.added += saved.added;
    outcome.dropped += saved.dropped;
    // More may have come meanwhile.
    outcome.unsaved.splice(0, drafts.length);
    for (const name of saved.covered) short.delete(name);
  };

  let answered = 0;
  let malformed = 0;
  let saving = Promise.resolve();
  const ask = async ({ prompt, tools }: DraftRequest): Promise<void> => {
    if (signal.aborted || outcome.failures.length > 0) return;
    const reply = await askForJson<DraftReply>(api, { ...question, prompt }, signal);
    if (reply.status === 'cancelled') return;
    // The other requests that are under way are likely to fail alike.
    if (reply.status === 'failed') return outcome.failures.length === 0 ? stop(reply.message) : undefined;
    outcome.usage.inputTokens += reply.usage.inputTokens;
    outcome.usage.outputTokens += reply.usage.outputTokens;
    if (reply.status === 'ok') outcome.unsaved.push(...draftsIn(reply.value, tools));
    else outcome.unusable.push({ tools, message: reply.message });
    malformed = reply.status === 'malformed' ? malformed + 1 : 0;
    if (malformed === MAX_MALFORMED)
      stop(
        `${MAX_MALFORMED} replies in a row were malformed. Check that the model and the address support structured outputs.`,
      );
    await (saving = saving.then(() => (performance.now() >= nextSaveAt ? saveUnsaved() : undefined)));
    onProgress(++answered);
  };

  // The first request goes alone. It has the schema compiled, and shows a wrong key or a read-only file at little cost.
  for (const part of [requests.slice(0, 1), requests.slice(1)]) await pMap(part, ask, { concurrency: CONCURRENCY });
  await saveUnsaved();
  return { ...outcome, short: [...short] };
}

/** A tool's text may have talked Claude into writing for tools that it was not asked about. */
function draftsIn({ tools }: DraftReply, asked: readonly string[]): Draft[] {
  return tools
    .filter(({ name }) => asked.includes(name))
    .flatMap(({ name, searches }) => searches.map(({ search }) => ({ tool: name, text: search })));
}
