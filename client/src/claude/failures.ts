// Words what the SDK throws.
import { APIConnectionError, APIConnectionTimeoutError } from '@anthropic-ai/sdk';
import { asObject, asString, type Json, type JsonObject } from '../../../server/src/shared/json.ts';
import type { Failure } from './outcome.ts';
import {
  askedDelayMs,
  isHttpError,
  isSignInFailure,
  isSpendLimit,
  MAX_DELAY_MS,
  type HttpError,
} from './retry-policy.ts';
import { describeDuration } from './retry.ts';

export interface FailedCall {
  host: string;
  /** How to give a cloud's credentials. */
  signIn: string | undefined;
  /** The list that was sent. */
  tools: readonly JsonObject[];
  /** Takes the credentials out of a text. */
  mask: (text: string) => string;
}

type Summary = [Failure['cause'], string];

const STATUSES: Record<number, Summary> = {
  400: ['request', 'The API refused the request'],
  401: ['key', 'The API did not accept the credentials'],
  403: ['key', 'The credentials do not allow this'],
  404: ['model', 'The API does not know the model, or the address is wrong'],
  413: ['request', 'The catalog is too large to send'],
  429: ['rate-limit', 'The rate limit is exceeded'],
  529: ['server', 'The API is overloaded'],
};

const NETWORK_FAULTS: [RegExp, string][] = [
  [/^ECONNREFUSED$/, 'the connection was refused'],
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'its name could not be looked up'],
  [/^(ENETUNREACH|EHOSTUNREACH)$/, 'there is no route to it'],
  [/^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$/, 'the connection was closed before the answer was complete'],
  [/CERT|^UNABLE_TO_VERIFY/, 'its certificate is not trusted'],
  [/^ERR_SSL/, 'no secure connection could be made'],
];

const NAME_WORKSPACE = 'Name the workspace in ANTHROPIC_WORKSPACE_ID, or in the setting toolwright.workspaceId.';
const MAX_QUOTED = 1000;

export function describeFailure(error: unknown, call: FailedCall): Failure {
  const failure = isHttpError(error) ? describeAnswer(error, call) : describeSilence(error, call);
  return { status: 'failed', ...failure, message: call.mask(failure.message) };
}

function describeAnswer(error: HttpError, { tools, signIn, mask }: FailedCall): Omit<Failure, 'status'> {
  const [cause, summary] = summarizeAnswer(error);
  const said = mask(wordsOf(error)).slice(0, MAX_QUOTED);
  const tool = error.status === 400 ? asString(tools[Number(/\btools\.(\d+)/.exec(said)?.[1])]?.name) : undefined;
  const id = error.requestID ?? error.headers.get('x-amzn-requestid');
  const details = `HTTP ${error.status}${id ? `, request ${id}` : ''}`;
  const message = `${summary}${tool ? ` because of ${JSON.stringify(tool)}` : ''} (${details}): ${said}`;
  const advised = (advice: string): string => `${message.replace(/\.$/, '')}. ${advice}`;
  if (!signIn && said.includes('anthropic-workspace-id'))
    return { cause: 'credentials', message: advised(NAME_WORKSPACE) };
  if (signIn && cause === 'key') return { cause: 'credentials', message: advised(signIn) };
  return { cause, message, tool };
}

/** Bedrock's errors have no envelope, and Google's can stand in a list. */
function wordsOf({ error, message }: HttpError): string {
  const body = asObject([error as Json].flat()[0]);
  return asString((asObject(body?.error) ?? body)?.message) ?? message;
}

function describeSilence(error: unknown, { host, signIn }: FailedCall): Omit<Failure, 'status'> {
  if (isSignInFailure(error)) {
    const { message } = error.cause instanceof Error ? error.cause : error;
    const reason = message.replace(/\.$/, '');
    return { cause: 'credentials', message: `Found no working credentials for ${host}. ${signIn} (${reason})` };
  }
  const [cause, summary] = summarize(error, host);
  return { cause, message: cause === 'network' ? `${summary}. Check the network and any proxy.` : summary };
}

/** The kind of a failure, and its gist. */
export function summarize(error: unknown, host: string): Summary {
  if (isHttpError(error)) return summarizeAnswer(error);
  if (error instanceof APIConnectionTimeoutError) {
    const waited = / after ([\d.]+)s/.exec(error.message)?.[1];
    return ['network', `${host} did not answer ${waited ? `within ${waited} s` : 'in time'}`];
  }
  if (error instanceof APIConnectionError) return ['network', `Could not reach ${host}: ${describeFault(error)}`];
  return ['server', `The call failed: ${error instanceof Error ? error.message : String(error)}`];
}

function summarizeAnswer(error: HttpError): Summary {
  if (isSpendLimit(error)) return ['spend-limit', 'The account has reached its spend limit, or cannot be billed'];
  if (error.status < 400) return ['network', 'The address answered with a redirect, which Toolwright does not follow'];
  const [cause, summary] = STATUSES[error.status] ?? ['server', 'The API failed'];
  const delay = askedDelayMs(error) ?? 0;
  if (delay <= MAX_DELAY_MS) return [cause, summary];
  return [
    cause,
    `${summary}, and the next try is allowed only in ${describeDuration(delay)}, which is too long to wait`,
  ];
}

/** The system's own error is the innermost cause. */
function describeFault(error: NodeJS.ErrnoException): string {
  if (error.cause instanceof Error) return describeFault(error.cause);
  if (/^Proxy .*\(407\)/.test(error.message)) return 'the proxy wants a login, or did not accept it';
  return NETWORK_FAULTS.find(([code]) => code.test(error.code ?? ''))?.[1] ?? error.message.replace(/\.$/, '');
}
