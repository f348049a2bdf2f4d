import { setTimeout as sleep } from 'node:timers/promises';
import type {
  Message,
  MessageCountTokensParams,
  MessageCreateParamsNonStreaming,
  MessageTokensCount,
} from '@anthropic-ai/sdk/resources/messages';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import type { LiveTarget } from '../../../server/src/shared/providers.ts';
import { describeFailure, summarize } from './failures.ts';
import type { Failure } from './outcome.ts';
import type { Connection } from './providers/connect.ts';
import { delayMsAfter, endsTheRun, isPassing, MAX_ATTEMPTS, withDeadline } from './retry-policy.ts';
import type { Retry } from './retry.ts';

export interface ApiOptions {
  model: string;
  /** The first pause before a call is tried again. */
  backoffMs?: number;
  /** How long an answer may take. */
  timeoutMs?: number;
}

const MAX_GAP_MS = 10_000;

/** One run of calls: their pace, their retries, and what ends them all. */
export class Api {
  readonly model: string;
  /** Told before the pause that precedes each further try. */
  onRetry: (retry: Retry) => void = () => {};
  /** Told when the run starts to wait for answers, and when it no longer waits for any. */
  onWaiting: (isWaiting: boolean) => void = () => {};
  readonly #connection: Connection;
  readonly #backoffMs: number;
  readonly #timeoutMs: number;
  #gapMs = 0;
  #nextTurn = 0;
  #underWay = 0;
  #endedBy: unknown;

  constructor(connection: Connection, { model, backoffMs = 500, timeoutMs = 60_000 }: ApiOptions) {
    this.#connection = connection;
    this.model = model;
    this.#backoffMs = backoffMs;
    this.#timeoutMs = timeoutMs;
  }

  get host(): string {
    return new URL(this.#connection.address).host;
  }

  get target(): LiveTarget {
    return { platform: this.#connection.provider, model: this.model };
  }

  create(request: MessageCreateParamsNonStreaming, signal: AbortSignal, timeout = this.#timeoutMs): Promise<Message> {
    const { client, extrasFor } = this.#connection;
    const body = { ...request, ...extrasFor?.(request) };
    return this.#send(() => client.messages.create(body, { signal, timeout }), timeout, signal);
  }

  count(request: MessageCountTokensParams, signal: AbortSignal): Promise<MessageTokensCount> {
    const { client, extrasFor } = this.#connection;
    const body = { ...request, ...extrasFor?.(request) };
    const timeout = this.#timeoutMs;
    return this.#send(() => client.messages.countTokens(body, { signal, timeout }), timeout, signal);
  }

  /** Tries again as long as `causeOf` words what was thrown, which it does for a failure that may pass. */
  async keepTrying<Result>(
    work: () => Promise<Result>,
    causeOf: (error: unknown) => string | undefined,
    signal: AbortSignal,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work();
      } catch (error) {
        const cause = causeOf(error);
        if (cause === undefined || attempt === MAX_ATTEMPTS || signal.aborted) throw error;
        const delayMs = delayMsAfter(error, attempt, this.#backoffMs);
        this.onRetry({ attempt: attempt + 1, maxAttempts: MAX_ATTEMPTS, cause: this.withoutKey(cause), delayMs });
        await sleep(delayMs, undefined, { signal });
      }
    }
  }

  slowDown(): void {
    this.#gapMs = Math.min(MAX_GAP_MS, 2 * this.#gapMs || this.#backoffMs);
  }

  async awaitTurn(signal: AbortSignal): Promise<void> {
    const now = performance.now();
    const turn = Math.max(now, this.#nextTurn);
    this.#nextTurn = turn + this.#gapMs;
    if (turn > now) await sleep(turn - now, undefined, { signal });
  }

  /** A gateway can quote the key back in an error. */
  withoutKey(text: string): string {
    return [...this.#connection.secrets].reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text);
  }

  /** `tools` is the list that was sent. */
  describe(error: unknown, tools: readonly JsonObject[]): Failure {
    const { signIn } = this.#connection;
    return describeFailure(error, { host: this.host, signIn, tools, mask: (text) => this.withoutKey(text) });
  }

  async #send<Result>(call: () => Promise<Result>, timeoutMs: number, signal: AbortSignal): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      if (this.#endedBy) throw this.#endedBy;
      return withDeadline(call(), timeoutMs, signal).catch((error: unknown) => {
        if (endsTheRun(error)) this.#endedBy = error;
        throw error;
      });
    };
    const causeOf = (error: unknown): string | undefined =>
      isPassing(error) ? summarize(error, this.host)[1] : undefined;
    if (this.#underWay++ === 0) this.onWaiting(true);
    try {
      return await this.keepTrying(attempt, causeOf, signal);
    } finally {
      if (--this.#underWay === 0) this.onWaiting(false);
    }
  }
}
