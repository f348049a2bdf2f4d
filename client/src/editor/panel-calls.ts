import { isDeepStrictEqual } from 'node:util';
import type { Budget } from '../../../server/src/shared/budget.ts';
import type { CountPlan, LivePlan } from '../../../server/src/shared/protocol.ts';
import type { Refusal } from '../../../server/src/shared/refusal.ts';
import { describeSearch, type Search } from '../../../server/src/shared/search.ts';
import type { Api } from '../claude/api.ts';
import type { LiveOutcome } from '../claude/outcome.ts';
import type { CallKind, Count, LiveRun, Unfinished } from '../panel/messages.ts';
import type { Services } from './services.ts';
import { whileWaiting } from './waiting.ts';

interface Call<Result> {
  /** What was asked. The outcome is shown only while the panel asks the same. */
  question: string;
  outcome: Result | Unfinished;
  controller: AbortController;
  /** Whether the call would now send something else than it did. */
  hasChanged?: () => Promise<boolean>;
  isInDoubt: boolean;
  isStale: boolean;
}

interface Listeners {
  onChange: () => void;
  /** Any dialog about the account has closed. */
  onConnect: () => void;
}

/** The last live search and the last count of each catalog. A call goes on while another catalog is shown. */
export class PanelCalls {
  readonly #calls = {
    search: new Map<string, Call<LiveOutcome> & LiveRun>(),
    count: new Map<string, Call<Count>>(),
  };
  readonly #services: Services;
  readonly #listeners: Listeners;

  constructor(services: Services, listeners: Listeners) {
    this.#services = services;
    this.#listeners = listeners;
  }

  liveFor(uri: string, search: Search): LiveRun | undefined {
    const call = this.#calls.search.get(uri);
    if (call?.question !== describeSearch(search)) return undefined;
    return { outcome: call.outcome, changes: call.changes, isStale: call.isStale };
  }

  countFor(uri: string, estimate: Budget): Count | undefined {
    const call = this.#calls.count.get(uri);
    return call?.question === toQuestion(estimate) && !call.isStale ? call.outcome : undefined;
  }

  async runSearch(uri: string, search: Search): Promise<void> {
    if (this.liveFor(uri, search)?.outcome.status === 'running') return;
    this.cancel(uri, 'search');
    const call = { ...newCall<LiveOutcome>(describeSearch(search)), changes: [] as string[] };
    this.#calls.search.set(uri, call);
    const { target } = this.#services.account;
    const makePlan = (): Promise<LivePlan | Refusal | null> =>
      this.#services.server.request('toolwright/livePlan', { uri, search, target });
    await this.#send(
      call,
      makePlan,
      () => target.model,
      async (api, plan, signal) => {
        call.changes = plan.changes;
        return (await import('../claude/live-search.ts')).searchLive(api, plan, search, signal);
      },
    );
  }

  async countTokens(uri: string, estimate: Budget): Promise<void> {
    if (this.countFor(uri, estimate)?.status === 'running') return;
    this.cancel(uri, 'count');
    const call = newCall<Count>(toQuestion(estimate));
    this.#calls.count.set(uri, call);
    const { platform } = this.#services.account.target;
    const makePlan = (): Promise<CountPlan | Refusal | null> =>
      this.#services.server.request('toolwright/countPlan', { uri, platform });
    await this.#send(
      call,
      makePlan,
      ({ model }) => model,
      async (api, plan, signal) => (await import('../claude/count-tokens.ts')).countTokens(api, plan, estimate, signal),
    );
  }

  cancel(uri: string, kind: CallKind): void {
    const call = this.#calls[kind].get(uri);
    if (call?.outcome.status !== 'running') return;
    call.controller.abort();
    call.outcome = { status: 'cancelled' };
  }

  /** A file that merely opens or closes is touched too, so `verify` tells whether its catalog has changed. */
  catalogsTouched(isTouched: (uri: string) => boolean): void {
    for (const [uri, call] of [...this.#calls.search, ...this.#calls.count]) call.isInDoubt ||= isTouched(uri);
  }

  async verify(uri: string): Promise<void> {
    for (const call of [this.#calls.search.get(uri), this.#calls.count.get(uri)]) {
      if (!call?.isInDoubt || !call.hasChanged) continue;
      call.isInDoubt = false;
      call.isStale ||= await call.hasChanged();
    }
  }

  /** Another provider may count differently, and what was wrong with the credentials may be mended. */
  accountChanged(): void {
    this.#forget('count');
    this.#forget('search', ({ status }) => ['no-key', 'refused', 'failed'].includes(status));
  }

  dispose(): void {
    this.#forget('search');
    this.#forget('count');
  }

  #forget(kind: CallKind, goes: (outcome: LiveOutcome | Count) => boolean = () => true): void {
    for (const [uri, { outcome }] of this.#calls[kind]) {
      if (!goes(outcome)) continue;
      this.cancel(uri, kind);
      this.#calls[kind].delete(uri);
    }
  }

  async #send<Plan extends object, Result>(
    call: Call<Result>,
    makePlan: () => Promise<Plan | Refusal | null>,
    modelOf: (plan: Plan) => string,
    send: (api: Api, plan: Plan, signal: AbortSignal) => Promise<Result>,
  ): Promise<void> {
    const { signal } = call.controller;
    const show = (outcome: Result | Unfinished): void => {
      if (signal.aborted) return;
      call.outcome = outcome;
      this.#listeners.onChange();
    };
    this.#listeners.onChange();
    const plan = await makePlan();
    call.hasChanged = async () => !isDeepStrictEqual(await makePlan(), plan);
    if (!plan || 'refused' in plan)
      return show({ status: 'refused', message: plan?.refused ?? 'This file no longer holds a catalog.' });
    if (signal.aborted) return;
    const api = await this.#services.account.connect(modelOf(plan));
    this.#listeners.onConnect();
    if (api === 'no-key') return show({ status: 'no-key', message: 'This needs an Anthropic API key.' });
    if (api === 'declined') return show({ status: 'cancelled' });
    if ('refused' in api) return show({ status: 'refused', message: api.refused });
    show(
      await whileWaiting(
        api,
        (waiting) => show({ status: 'running', ...waiting }),
        () => send(api, plan, signal),
      ),
    );
  }
}

function newCall<Result>(question: string): Call<Result> {
  return {
    question,
    outcome: { status: 'running' },
    controller: new AbortController(),
    isInDoubt: false,
    isStale: false,
  };
}

/** Settings can change the model, and which tools make the catalog, without any edit to it. */
function toQuestion({ model, tokens: { upfront, all } }: Budget): string {
  return `${model} ${upfront} ${all}`;
}
