// Which failures are worth another try, and when. The SDK's own retries are silent and wait any time, so they are off.
import { setTimeout as sleep } from 'node:timers/promises';
import { APIConnectionError, APIConnectionTimeoutError, APIError, CredentialsError } from '@anthropic-ai/sdk';

export const MAX_ATTEMPTS = 4;
/** Rate limits are counted by the minute. */
export const MAX_DELAY_MS = 60_000;

/** Such a limit also comes as a 400 with no code. */
const SPEND_LIMIT = /^(You have reached your .*(usage|spend) limit|Your credit balance is too low)/i;

/** A call that timed out is not repeated: it may have been billed, and would keep the user waiting as long again. */
export function isPassing(error: unknown): boolean {
  if (isSignInFailure(error)) return false;
  if (error instanceof APIConnectionError) return !(error instanceof APIConnectionTimeoutError);
  if (!isHttpError(error) || endsTheRun(error)) return false;
  const advice = error.headers.get('x-should-retry');
  return advice ? advice === 'true' : [408, 409, 429].includes(error.status) || error.status >= 500;
}

/** Every later call would be answered alike. */
export function endsTheRun(error: unknown): boolean {
  if (!isHttpError(error)) return isSignInFailure(error);
  return isSpendLimit(error) || (askedDelayMs(error) ?? 0) > MAX_DELAY_MS;
}

/** The clouds' packages throw this as a fault of the connection, and those for AWS mark it only by their words. */
export function isSignInFailure(error: unknown): error is Error {
  return error instanceof APIConnectionError
    ? error.cause instanceof CredentialsError || error.message.startsWith('Failed to resolve AWS credentials')
    : error instanceof CredentialsError;
}

export function isSpendLimit({ status, errorCode, apiMessage }: HttpError): boolean {
  return status === 402 || errorCode === 'enforced_spend_limit_reached' || SPEND_LIMIT.test(apiMessage ?? '');
}

/** The SDK neither times nor cancels the fetching of a cloud's credentials, which can hang too. */
export async function withDeadline<Result>(
  call: Promise<Result>,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Result> {
  const settled = new AbortController();
  // A tenth later, so that the SDK's own timeout comes first where it applies.
  const overdue = sleep(1.1 * timeoutMs, undefined, { signal: AbortSignal.any([signal, settled.signal]) });
  try {
    return await Promise.race([call, overdue.then(() => Promise.reject(new APIConnectionTimeoutError()))]);
  } finally {
    settled.abort();
  }
}

/** The pause after the try with this number has failed. */
export function delayMsAfter(error: unknown, attempt: number, backoffMs: number): number {
  const asked = isHttpError(error) ? askedDelayMs(error) : undefined;
  return asked ?? Math.round(backoffMs * 2 ** (attempt - 1) * (1 + Math.random()));
}

/** `Retry-After` holds seconds or a date. */
export function askedDelayMs({ headers }: HttpError): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const delay = Number(headers.get('retry-after-ms')) || 1000 * Number(after) || Date.parse(after) - Date.now();
  return delay > 0 ? delay : undefined;
}

export type HttpError = APIError<number, Headers>;

export function isHttpError(error: unknown): error is HttpError {
  return error instanceof APIError && error.status !== undefined;
}
