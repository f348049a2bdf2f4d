import type { Budget } from '../../../server/src/shared/budget.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import type { Search } from '../../../server/src/shared/search.ts';
import type { Api } from '../claude/api.ts';
import type { Count, LiveRun, Unfinished } from '../panel/messages.ts';
import type { Services } from './services.ts';

/** The panel's live calls. One runs at a time, and a call that was overtaken shows nothing. */
export class PanelCalls {
  live: LiveRun | undefined;
  count: Count | undefined;
  readonly #services: Services;
  readonly #onChange: () => void;
  #controller = new AbortController();

  constructor(services: Services, onChange: () => void) {
    this.#services = services;
    this.#onChange = onChange;
  }

  async runSearch(uri: string, search: Search): Promise<void> {
    const signal = this.#begin();
    const run: LiveRun = (this.live = { outcome: { status: 'running' }, changes: [], isStale: false });
    this.#onChange();
    const plan = await this.#services.server.request('toolwright/livePlan', { uri, search });
    const outcome = await this.#call(plan, undefined, async (api, ready) => {
      run.changes = ready.changes;
      return (await import('../claude/live-search.ts')).searchLive(api, ready, search, signal);
    });
    if (signal.aborted) return;
    run.outcome = outcome;
    this.#onChange();
  }

  async countTokens(uri: string, estimate: Budget): Promise<void> {
    const signal = this.#begin();
    this.count = { status: 'running' };
    this.#onChange();
    const plan = await this.#services.server.request('toolwright/countPlan', { uri });
    const count = await this.#call(plan, estimate.model, async (api, ready) =>
      (await import('../claude/count-tokens.ts')).countTokens(api, ready, estimate, signal),
    );
    if (signal.aborted) return;
    this.count = count;
    this.#onChange();
  }

  cancel(): void {
    this.#begin();
    this.#onChange();
  }

  searchChanged(): void {
    this.#begin();
    this.live = undefined;
  }

  catalogEdited(): void {
    if (this.count?.status === 'running') this.#begin();
    if (this.live) this.live.isStale = true;
    this.count = undefined;
  }

  reset(): void {
    this.searchChanged();
    this.count = undefined;
  }

  #begin(): AbortSignal {
    this.#controller.abort();
    if (this.live?.outcome.status === 'running') this.live.outcome = { status: 'cancelled' };
    if (this.count?.status === 'running') this.count = { status: 'cancelled' };
    return (this.#controller = new AbortController()).signal;
  }

  async #call<Plan extends object, Result>(
    plan: Plan | Refusal | null,
    model: string | undefined,
    send: (api: Api, plan: Plan) => Promise<Result>,
  ): Promise<Result | Unfinished> {
    if (!plan || 'refused' in plan)
      return { status: 'refused', message: plan?.refused ?? 'This file no longer holds a catalog.' };
    const api = await this.#services.account.connect(model);
    return api === 'no-key' ? { status: 'no-key' } : api === 'declined' ? { status: 'cancelled' } : send(api, plan);
  }
}
