import type { Answer, Ranker, Unranked } from '../../../server/src/search/ranker.ts';
import type { LivePlan } from '../../../server/src/shared/protocol.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import { describeSearch, type Search } from '../../../server/src/shared/search.ts';
import type { Api } from './api.ts';
import { searchLive } from './live-search.ts';
import type { LiveOutcome } from './outcome.ts';

/** What to send for a search. */
export type PlanMaker = (search: Search) => LivePlan | Refusal | Promise<LivePlan | Refusal>;

/** Makes a ranker for each catalog of one run. After a failure that every other search would meet too, none sends more. */
export function apiRankers(api: Api): (planFor: PlanMaker) => Ranker {
  let hopeless: Unranked | undefined;
  return (planFor) => ({
    async rank(search, signal): Promise<Answer> {
      const plan = await planFor(search);
      if ('refused' in plan) return notRun(plan.refused);
      if (hopeless) return hopeless;
      const outcome = await searchLive(api, plan, search, signal);
      if (outcome.status === 'failed' && ['key', 'credentials', 'network', 'model'].includes(outcome.cause))
        hopeless = notRun(outcome.message);
      return toAnswer(search, outcome);
    },
  });
}

function toAnswer({ mode }: Search, outcome: LiveOutcome): Answer {
  if (outcome.status === 'cancelled') return notRun('Cancelled.');
  if (outcome.status !== 'ok') return notRun(outcome.message);
  if (outcome.differs) return notRun(`Claude ran another search: ${describeSearch(outcome.ran!)}.`);
  const { returned, searches, called } = outcome;
  // A task that Claude solves with a loaded tool needs no search.
  return mode === 'task' ? { returned: [...new Set([...returned, ...called])], searches, called } : { returned };
}

function notRun(message: string): Unranked {
  return { status: 'declined', message, couldNotRun: true };
}
