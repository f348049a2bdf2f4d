import { AnthropicGoogleCloud } from '@anthropic-ai/google-cloud-sdk';
import { GOOGLE_SIGN_IN, googleAccess } from './google-access.ts';
import type { Provider } from './provider.ts';
import { lack } from './variables.ts';

const PROJECT = 'ANTHROPIC_GOOGLE_CLOUD_PROJECT';
const WORKSPACE = 'ANTHROPIC_GOOGLE_CLOUD_WORKSPACE_ID';

export const googleCloud: Provider = (setup) => {
  const { variables, options } = setup;
  const baseURL = variables.address('ANTHROPIC_GOOGLE_CLOUD_BASE_URL');
  // Given neither an address nor a project, the package would ask the default chain for one at once.
  const place = baseURL
    ? { baseURL }
    : {
        project: variables.get(PROJECT, 'GOOGLE_CLOUD_PROJECT') ?? lack('the id of a project', PROJECT),
        location: variables.get('ANTHROPIC_GOOGLE_CLOUD_LOCATION'),
        workspaceId: variables.get(WORKSPACE) ?? lack('the id of a workspace', WORKSPACE),
      };
  const getHeaders = googleAccess(setup);
  const bearerTokenProvider = async (): Promise<string> =>
    ((await getHeaders()).get('authorization') ?? '').replace(/^Bearer /, '');
  return { client: new AnthropicGoogleCloud({ ...options, ...place, bearerTokenProvider }), signIn: GOOGLE_SIGN_IN };
};
