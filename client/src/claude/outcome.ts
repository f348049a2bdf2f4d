// What a live call can come to. Plain data, so that the panel can show it.
import type { RanSearch, Search } from '../../../server/src/shared/search.ts';

export interface Exchange {
  model: string;
  /** In the order in which Claude wrote them. */
  searches: RanSearch[];
  /** The tool that Claude asked to call. It is never run. */
  chosen: string | undefined;
  inputTokens: number;
  outputTokens: number;
  milliseconds: number;
}

export interface Failure {
  status: 'failed';
  cause: 'key' | 'network' | 'model' | 'rate-limit' | 'request' | 'server';
  message: string;
  /** The tool that a 400 names by its index. */
  tool?: string | undefined;
}

export type LiveOutcome =
  /** `ran` is absent for a task, whose `returned` is that of all its searches. */
  | ({ status: 'ok'; returned: string[]; ran: Search | undefined; differs: boolean } & Exchange)
  | ({ status: 'not-run' | 'search-failed'; message: string } & Exchange)
  | Failure
  | { status: 'cancelled' };

export function describeCost({ model, inputTokens, outputTokens, milliseconds }: Exchange): string {
  return `${model} · ${inputTokens.toLocaleString('en')} tokens in, ${outputTokens.toLocaleString('en')} out · ${(milliseconds / 1000).toFixed(1)} s`;
}
