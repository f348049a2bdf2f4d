// The OAuth exchanges, which the official client makes: discovery, registration, PKCE and tokens.
import {
  auth,
  refreshAuthorization,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { Unauthorized } from './http.ts';
import { listenForRedirect } from './oauth-redirect.ts';
import manifest from '../../../package.json' with { type: 'json' };

export interface Grant {
  tokens: StoredOAuthTokens;
  client: StoredOAuthClientInformation;
  discovery: OAuthDiscoveryState;
}

interface AuthorizeOptions {
  challenge: Unauthorized['challenge'];
  signal: AbortSignal;
  fetchFn: FetchLike;
  showPage: (url: URL) => void | Promise<void>;
}

export async function authorize(
  serverUrl: string,
  { challenge, signal, fetchFn, showPage }: AuthorizeOptions,
): Promise<Grant> {
  const redirect = await listenForRedirect(signal);
  const grant: Partial<Grant> = {};
  let verifier = '';
  const provider: OAuthClientProvider = {
    redirectUrl: redirect.url,
    clientMetadata: {
      client_name: manifest.displayName,
      redirect_uris: [redirect.url],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    // The client's warnings would reach the terminal unmasked.
    sdkLogger: { warn: () => {} },
    state: () => redirect.state,
    clientInformation: () => grant.client,
    saveClientInformation: (client) => void (grant.client = client),
    discoveryState: () => grant.discovery,
    saveDiscoveryState: (discovery) => void (grant.discovery = discovery),
    tokens: () => grant.tokens,
    saveTokens: (tokens) => void (grant.tokens = tokens),
    codeVerifier: () => verifier,
    saveCodeVerifier: (made) => void (verifier = made),
    redirectToAuthorization(url) {
      signal.throwIfAborted();
      // Any other scheme would let a server start a program on the user's machine.
      if (!/^https?:$/.test(url.protocol)) throw new Error('Its sign-in page is not at an http or https address.');
      return showPage(url);
    },
  };
  try {
    const options = { serverUrl, resourceMetadataUrl: challenge.resourceMetadataUrl, scope: challenge.scope, fetchFn };
    await auth(provider, options);
    const answer = await redirect.answer;
    const authorizationCode = answer.get('code');
    if (!authorizationCode)
      throw new Error(`Access was not granted (${answer.get('error_description') ?? answer.get('error')}).`);
    await auth(provider, { ...options, authorizationCode, iss: answer.get('iss') ?? undefined });
    return grant as Grant;
  } finally {
    redirect.close();
  }
}

/** Gives nothing if the user has to sign in again. */
export async function refresh(grant: Grant, fetchFn: FetchLike): Promise<Grant | undefined> {
  const { tokens, client, discovery } = grant;
  if (!tokens.refresh_token) return undefined;
  const refreshed = await refreshAuthorization(discovery.authorizationServerUrl, {
    metadata: discovery.authorizationServerMetadata,
    resource: discovery.resourceMetadata?.resource,
    clientInformation: client,
    refreshToken: tokens.refresh_token,
    fetchFn,
  }).catch(() => undefined);
  return refreshed && { ...grant, tokens: refreshed };
}
