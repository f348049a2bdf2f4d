import { AnthropicFoundry } from '@anthropic-ai/foundry-sdk';
import type { Provider } from './provider.ts';
import { lack } from './variables.ts';

const KEY = 'ANTHROPIC_FOUNDRY_API_KEY';
const RESOURCE = 'ANTHROPIC_FOUNDRY_RESOURCE';

export const foundry: Provider = ({ variables, options }) => {
  const apiKey = variables.secret(KEY) ?? lack('a key', KEY);
  const baseURL = variables.address('ANTHROPIC_FOUNDRY_BASE_URL');
  // The package refuses to be given both.
  const resource = baseURL ? null : (variables.get(RESOURCE) ?? '');
  if (resource !== null && !/^[\w-]+$/.test(resource)) lack('the name of a resource', RESOURCE);
  return { client: new AnthropicFoundry({ ...options, apiKey, baseURL, resource }), signIn: `Check ${KEY}.` };
};
