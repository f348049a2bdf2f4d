import { setTimeout as sleep } from 'node:timers/promises';
import { Anthropic, APIConnectionError, APIError } from '@anthropic-ai/sdk';
import { DEFAULT_BASE_URL } from '../../../server/src/shared/defaults.ts';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import type { Failure } from './outcome.ts';

export interface Credentials {
  apiKey: string;
  /** Empty for the Claude API. */
  baseUrl: string | undefined;
}

export interface ApiOptions {
  model: string;
  /** The first pause before a search is tried again. */
  backoffMs?: number;
}

const TIMEOUT_MS = 120_000;
const MAX_GAP_MS = 10_000;

const CAUSES: Record<number, [Failure['cause'], string]> = {
  400: ['request', 'The API refused the request'],
  401: ['key', 'The API did not accept the key'],
  402: ['key', 'The account cannot be billed'],
  403: ['key', 'The key is not allowed to do this'],
  404: ['model', 'The API does not know the model, or the address is wrong'],
  413: ['request', 'The catalog is too large to send'],
  429: ['rate-limit', 'The rate limit was still exceeded after several tries'],
};

/** The SDK's client, and the pace of one run of calls. */
export class Api {
  readonly client: Anthropic;
  readonly model: string;
  readonly backoffMs: number;
  readonly #key: string;
  #gapMs = 0;
  #nextTurn = 0;

  constructor({ apiKey, baseUrl }: Credentials, { model, backoffMs = 500 }: ApiOptions) {
    // Whatever is not given here, the SDK takes from the environment or from a profile on disk.
    this.client = new Anthropic({
      apiKey,
      authToken: null,
      baseURL: baseUrl || DEFAULT_BASE_URL,
      timeout: TIMEOUT_MS,
      logLevel: 'off',
      openTelemetry: false,
    });
    this.model = model;
    this.backoffMs = backoffMs;
    this.#key = apiKey;
  }

  slowDown(): void {
    this.#gapMs = Math.min(MAX_GAP_MS, 2 * this.#gapMs || this.backoffMs);
  }

  async awaitTurn(signal: AbortSignal): Promise<void> {
    const now = performance.now();
    const turn = Math.max(now, this.#nextTurn);
    this.#nextTurn = turn + this.#gapMs;
    if (turn > now) await sleep(turn - now, undefined, { signal });
  }

  /** A gateway can quote the key back in an error. */
  withoutKey(text: string): string {
    return text.replaceAll(this.#key, '[key]');
  }

  /** `tools` is the list that was sent. */
  describe(error: unknown, tools: readonly JsonObject[]): Failure {
    const failure = (cause: Failure['cause'], message: string, tool?: string): Failure => ({
      status: 'failed',
      cause,
      message: this.withoutKey(message),
      tool,
    });
    if (error instanceof APIConnectionError) {
      const { host } = new URL(this.client.baseURL);
      const reason = error.message.replace(`Connection to ${host} failed: `, '').replace(/\.$/, '');
      return failure('network', `Could not reach ${host}: ${reason}. Check the network and any proxy.`);
    }
    if (!(error instanceof APIError))
      return failure('server', `The call failed: ${error instanceof Error ? error.message : String(error)}`);

    const status = Number(error.status);
    const [cause, summary] = CAUSES[status] ?? ['server', 'The API failed'];
    const said = this.withoutKey(error.apiMessage ?? error.message).slice(0, 1000);
    const name = status === 400 ? tools[Number(/\btools\.(\d+)/.exec(said)?.[1])]?.name : undefined;
    const tool = typeof name === 'string' ? name : undefined;
    const details = [`HTTP ${status}`, ...(error.requestID ? [`request ${error.requestID}`] : [])].join(', ');
    return failure(cause, `${summary}${tool ? ` because of ${JSON.stringify(tool)}` : ''} (${details}): ${said}`, tool);
  }
}
