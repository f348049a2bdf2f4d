import type { RanSearch, Search } from '../shared/search.ts';
import type { TestOutcome } from '../shared/tests.ts';

/** What answers a search: an offline model, the API, or a searcher of the user's own. */
export interface Ranker {
  rank: (search: Search, signal: AbortSignal) => Answer | Promise<Answer>;
}

export type Answer = Ranked | Unranked;

export interface Ranked {
  /** The names of tools, best first. */
  returned: string[];
  /** For a task: the searches that Claude wrote, and the tools that it chose. */
  searches?: RanSearch[] | undefined;
  called?: string[] | undefined;
}

export interface Unranked {
  /** The search is at fault, this ranker does not answer it, or the ranker is at fault. */
  status: 'invalid' | 'declined' | 'failed';
  message: string;
  /** It should have been answered, so a run that has it is no pass. */
  couldNotRun?: boolean | undefined;
}

export const TASK_DECLINED = {
  status: 'declined',
  message: 'Claude writes its own searches for a task, so it runs only on the API.',
} satisfies Unranked;

/** What a test comes to without a ranking. */
export function outcomeWithout({ status, message, couldNotRun }: Unranked): TestOutcome {
  return { status: status === 'declined' ? 'skipped' : status, returned: [], reasons: [message], couldNotRun };
}
