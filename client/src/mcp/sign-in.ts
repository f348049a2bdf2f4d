// Decides when a server needs a sign-in, and keeps its tokens: in memory, for as long as this process lives.
import type { ConnectionOptions } from './connection.ts';
import { withDeadline } from './deadline.ts';
import { Unauthorized } from './http.ts';
import { authorize, refresh, type Grant } from './oauth.ts';
import type { HttpServer, OpenBrowser } from './server.ts';

export interface SignInOptions extends ConnectionOptions {
  /** Without it, a server that needs a sign-in fails at once. */
  openBrowser?: OpenBrowser | undefined;
}

const SIGN_IN_MINUTES = 5;
const GIVE_TOKEN = 'give it a token in an "Authorization" header';

/** By server URL. A sign-in that is under way is here too, so that two listings at once open one page. */
const grants = new Map<string, Promise<Grant>>();

/** Runs `call` with the server's token, if there is one, and again with a new one if the server answers 401. */
export async function withSignIn<Result>(
  server: HttpServer,
  options: SignInOptions,
  call: (token: string | undefined) => Promise<Result>,
): Promise<Result> {
  const hasOwnToken = Object.keys(server.headers).some((name) => name.toLowerCase() === 'authorization');
  const deadline = {
    signal: options.signal,
    seconds: SIGN_IN_MINUTES * 60,
    lateMessage: `Nobody signed in within ${SIGN_IN_MINUTES} minutes.`,
  };
  const earlier = hasOwnToken ? undefined : grants.get(server.url);
  const known = earlier && (await withDeadline(deadline, () => earlier.catch(() => undefined)));
  try {
    return await call(known?.tokens.access_token);
  } catch (error) {
    if (!(error instanceof Unauthorized)) throw error;
    if (hasOwnToken)
      throw new Error(
        'It refused the "Authorization" header (HTTP 401). Check that its token is right and has not expired.',
        { cause: error },
      );
    const { tokens } = await withDeadline(deadline, (signal) => {
      const latest = grants.get(server.url);
      const grant = latest && latest !== earlier ? latest : renew(server, known, error, { ...options, signal });
      grants.set(server.url, grant);
      return grant;
    });
    return call(tokens.access_token).catch((failure: unknown) => {
      // The user may have signed in with the wrong account.
      grants.delete(server.url);
      throw failure;
    });
  }
}

async function renew(
  server: HttpServer,
  expired: Grant | undefined,
  { challenge }: Unauthorized,
  { signal, timeoutSeconds, openBrowser }: SignInOptions,
): Promise<Grant> {
  const fetchFn = (url: string | URL, init?: RequestInit): Promise<Response> =>
    fetch(url, { ...init, signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutSeconds * 1000)]) });
  const refreshed = expired && (await refresh(expired, fetchFn));
  if (refreshed) return refreshed;
  if (!openBrowser)
    throw new Error(
      `It needs a sign-in (HTTP 401). Run this in a terminal to sign in through the browser, or ${GIVE_TOKEN}.`,
    );
  try {
    return await authorize(server.url, {
      challenge,
      signal,
      fetchFn,
      showPage: (url) => openBrowser(url, server.name, signal),
    });
  } catch (error) {
    throw new Error(
      `It needs a sign-in (HTTP 401), which failed. Try again, or ${GIVE_TOKEN}. The cause: ${(error as Error).message}`,
      { cause: error },
    );
  }
}
