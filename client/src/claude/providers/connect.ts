import { PROVIDERS, type ProviderId } from '../../../../server/src/shared/providers.ts';
import type { Refusal } from '../../../../server/src/shared/refusal.ts';
import type { CredentialSources, Endpoint, Provider } from './provider.ts';
import { MissingSetting, Variables, type Environment } from './variables.ts';

export interface Connection extends Endpoint {
  provider: ProviderId;
  /** Where the catalog goes. */
  address: string;
  /** It grows as credentials are fetched. */
  secrets: ReadonlySet<string>;
}

/** A platform's package is large, so it is loaded only when it is used. */
const LOADERS: Record<ProviderId, () => Promise<Provider>> = {
  anthropic: async () => (await import('./anthropic.ts')).anthropic,
  aws: async () => (await import('./aws.ts')).aws,
  bedrock: async () => (await import('./bedrock.ts')).bedrock,
  'bedrock-messages': async () => (await import('./bedrock.ts')).bedrockMessages,
  vertex: async () => (await import('./vertex.ts')).vertex,
  'google-cloud': async () => (await import('./google-cloud.ts')).googleCloud,
  foundry: async () => (await import('./foundry.ts')).foundry,
};

const CUSTOM_HEADERS = 'ANTHROPIC_CUSTOM_HEADERS';
const SECRET_HEADER = /^[^:\n]*(?:auth|key|token|secret|cookie)[^:\n]*:[ \t]*(?:Bearer |Basic )?(\S{4,})/gim;
const CREDENTIAL_HEADERS = ['authorization', 'x-api-key', 'x-amz-security-token'];

/** Sets a provider's client up from the variables that its package documents. Nothing is sent yet. */
export async function openConnection(
  provider: ProviderId,
  environment: Environment,
  sources: CredentialSources = {},
): Promise<Connection | Refusal> {
  const variables = new Variables(environment);
  if (provider !== 'anthropic' && sendsAnthropicKey(variables))
    return {
      refused: `${CUSTOM_HEADERS} holds your Anthropic key, which would go to ${PROVIDERS[provider].name}. Take it out of there.`,
    };
  const { secrets } = variables;
  for (const [, value] of (variables.get(CUSTOM_HEADERS) ?? '').matchAll(SECRET_HEADER)) secrets.add(value!);
  const options = { fetch: fetchNoting(secrets), maxRetries: 0, logLevel: 'off', openTelemetry: false } as const;
  try {
    const endpoint = (await LOADERS[provider]())({ variables, options, sources });
    const { origin, pathname } = new URL(endpoint.client.baseURL);
    return { ...endpoint, provider, secrets, address: origin + pathname.replace(/\/$/, '') + (endpoint.scope ?? '') };
  } catch (error) {
    if (!(error instanceof MissingSetting)) throw error;
    return { refused: `A live call through ${PROVIDERS[provider].name} needs ${error.message}.` };
  }
}

/** Every package adds these headers by itself. */
function sendsAnthropicKey(variables: Variables): boolean {
  const signs = ['sk-ant-', variables.get('ANTHROPIC_API_KEY'), variables.get('ANTHROPIC_AUTH_TOKEN')];
  return signs.some((sign) => sign !== undefined && variables.get(CUSTOM_HEADERS)?.includes(sign));
}

/** A token that a cloud's library has fetched shows only in the request, and an error can quote it back. */
function fetchNoting(secrets: Set<string>): typeof fetch {
  return (url, init) => {
    const headers = new Headers(init?.headers);
    for (const name of CREDENTIAL_HEADERS) {
      const token = /^(?:Bearer )?(\S+)$/.exec(headers.get(name) ?? '')?.[1];
      if (token) secrets.add(token);
    }
    // A redirect would take the catalog, and a key in `x-api-key`, to a place that the user has not agreed to.
    return fetch(url, { ...init, redirect: 'manual' });
  };
}
