import { AnthropicVertex, type ClientOptions } from '@anthropic-ai/vertex-sdk';
import { GOOGLE_SIGN_IN, googleAccess } from './google-access.ts';
import type { Provider } from './provider.ts';
import { lack } from './variables.ts';

const PROJECT = 'ANTHROPIC_VERTEX_PROJECT_ID';

export const vertex: Provider = (setup) => {
  const { variables, options } = setup;
  const region = variables.get('CLOUD_ML_REGION') ?? '';
  if (!/^[\w-]+$/.test(region)) lack('a region, such as global,', 'CLOUD_ML_REGION');
  const projectId = variables.get(PROJECT, 'GOOGLE_CLOUD_PROJECT') ?? lack('the id of a project', PROJECT);
  const client = new AnthropicVertex({
    ...options,
    region,
    projectId,
    baseURL: variables.address('ANTHROPIC_VERTEX_BASE_URL'),
    // The package asks nothing else of it.
    authClient: { getRequestHeaders: googleAccess(setup) } as ClientOptions['authClient'],
  });
  return { client, scope: `/projects/${projectId}/locations/${region}`, signIn: GOOGLE_SIGN_IN };
};
