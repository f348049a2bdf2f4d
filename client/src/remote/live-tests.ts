import type { LivePlan, Refusal, Search } from '../../../server/src/protocol.ts';
import type { Api } from './api.ts';
import { searchLive } from './live-search.ts';
import { describeSearch, type RanSearch } from './outcome.ts';

export type LiveTestRun = { returned: string[]; searches: RanSearch[]; chosen: string | undefined } | Refusal;

/** Runs saved searches one by one. After a failure that every other search would meet too, it sends no more. */
export function runLiveTests(api: Api): (plan: LivePlan, search: Search, signal: AbortSignal) => Promise<LiveTestRun> {
  let hopeless: Refusal | undefined;
  return async (plan, search, signal) => {
    if (hopeless) return hopeless;
    const outcome = await searchLive(api, plan, search, signal);
    if (outcome.status === 'cancelled') return { refused: 'Cancelled.' };
    if (outcome.status === 'failed') {
      if (outcome.cause === 'key' || outcome.cause === 'network' || outcome.cause === 'model')
        hopeless = { refused: outcome.message };
      return { refused: outcome.message };
    }
    const { searches, chosen } = outcome;
    // A task that Claude solves with a loaded tool needs no search.
    const called = search.mode === 'task' && chosen !== undefined ? [chosen] : [];
    if (outcome.status !== 'ok')
      return outcome.status === 'not-run' && called.length > 0
        ? { returned: called, searches, chosen }
        : { refused: outcome.message };
    if (outcome.differs) return { refused: `Claude ran another search: ${describeSearch(outcome.ran!)}.` };
    return { returned: [...new Set([...outcome.returned, ...called])], searches, chosen };
  };
}
