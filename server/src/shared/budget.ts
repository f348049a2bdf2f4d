import { plural } from './prose.ts';

export interface ToolCost {
  name: string;
  /** The place of its entry in the catalog. */
  index: number;
  namespace: string;
  tokens: number;
  deferred: boolean;
}

export interface Tokens {
  /** With every tool loaded and no search tool. */
  all: number;
  upfront: number;
  /** What one search with the default limit loads, on average. */
  perSearch: number;
}

export interface Budget {
  model: string;
  tokens: Tokens;
  /** The share of `all` that is not paid up front. */
  saved: number;
  /** The part of `upfront` that the search tool costs. */
  searchTool: number;
  maxUpfrontTokens?: number | undefined;
  toolCount: number;
  deferredCount: number;
  /** Heaviest first. */
  tools: ToolCost[];
  namespaces: { name: string; tools: number; tokens: number; upfront: number }[];
  /** How many tools the file shows only part of, and so cost more than is counted. */
  partlyKnownCount: number;
  /** Entries whose cost no file shows: toolsets and built-in tools. */
  uncounted: string[];
}

export function shareSaved({ all, upfront }: Tokens): number {
  return Math.max(0, 1 - upfront / all);
}

/** Rounded down, so that it never claims everything. */
export function percentSaved(tokens: Tokens): string {
  return `${Math.floor(100 * shareSaved(tokens))}%`;
}

export function describePartlyKnown({ partlyKnownCount: count }: Budget): string | undefined {
  return count > 0
    ? `${plural(count, 'tool is', 'tools are')} only partly known, so the real cost may be higher.`
    : undefined;
}
