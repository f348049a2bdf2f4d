// What a platform has to supply. Each is one file beside this one, and is listed in connect.ts.
import type { ClientOptions } from '@anthropic-ai/sdk';
import type { MessageCountTokensParams, Messages } from '@anthropic-ai/sdk/resources/messages';
import type { Variables } from './variables.ts';

/** It sends nothing and looks for no credentials, since the user may not have agreed yet. */
export type Provider = (setup: Setup) => Endpoint;

export interface Setup {
  variables: Variables;
  /** For every client. */
  options: Pick<ClientOptions, 'fetch' | 'maxRetries' | 'logLevel' | 'openTelemetry'>;
  sources: CredentialSources;
}

/** Each stands in for its cloud's default chain, which is asked where no variable holds a credential. */
export interface CredentialSources {
  aws?: () => Promise<{ accessKeyId: string; secretAccessKey: string }>;
  google?: { getRequestHeaders(): Promise<Headers> };
}

export interface Endpoint {
  client: { baseURL: string; messages: Pick<Messages, 'create' | 'countTokens'> };
  /** What follows the client's address in naming where the catalog goes. */
  scope?: string;
  /** How to give credentials, as a sentence. The Claude API has none, since the editor asks for its key. */
  signIn?: string;
  /** What the body of a request needs besides. */
  extrasFor?: (request: Pick<MessageCountTokensParams, 'model' | 'tools'>) => object;
}
