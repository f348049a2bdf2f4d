import { CredentialsError } from '@anthropic-ai/sdk';
import { GoogleAuth } from 'google-auth-library';
import type { Setup } from './provider.ts';

const TOKEN = 'CLOUDSDK_AUTH_ACCESS_TOKEN';

export const GOOGLE_SIGN_IN = `Run "gcloud auth application-default login", or set GOOGLE_APPLICATION_CREDENTIALS or ${TOKEN}.`;

/**
 * Gives the headers that sign a request. Left to themselves, Google's two packages start the default chain in their
 * constructors, and that goes to the network. This starts it with the first request.
 */
export function googleAccess({ variables, sources }: Setup): () => Promise<Headers> {
  const token = variables.secret(TOKEN);
  if (token) return async () => new Headers({ authorization: `Bearer ${token}` });
  const source = sources.google ?? new GoogleAuth({ scopes: 'https://www.googleapis.com/auth/cloud-platform' });
  return () =>
    source.getRequestHeaders().catch((error: Error) => {
      throw new CredentialsError(error.message);
    });
}
