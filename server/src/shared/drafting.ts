// What the analysis and the client exchange while Claude drafts saved searches.
import type { JsonObject } from './json.ts';
import type { SearchMode } from './search.ts';

export const DEFAULT_PER_TOOL = 5;
export const MAX_PER_TOOL = 20;

/** In dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

export interface DraftPlan {
  /** The path of the file that takes the searches. */
  file: string;
  model: string;
  price: Price | undefined;
  mode: SearchMode;
  perTool: number;
  /** What all requests share. */
  question: { system: string; schema: JsonObject; maxTokens: number };
  requests: DraftRequest[];
}

export interface DraftRequest {
  prompt: string;
  tools: string[];
  /** How many searches those tools lack. */
  lacking: number;
  /** An estimate, as is `outputTokens`, which leaves out thinking. */
  inputTokens: number;
  outputTokens: number;
}

/** What the schema of a plan describes. */
export interface DraftReply {
  tools: { name: string; searches: { request: string; search: string }[] }[];
}

/** A search as Claude wrote it, not yet checked. */
export interface Draft {
  tool: string;
  text: string;
}

export interface Drafts extends Pick<DraftPlan, 'file' | 'mode' | 'perTool'> {
  drafts: Draft[];
}

export interface SavedDrafts {
  added: number;
  /** Those that were empty, invalid, repeated or an echo of their tool. Spare ones do not count. */
  dropped: number;
  /** The tools among the drafts that now have enough searches. */
  covered: string[];
}
