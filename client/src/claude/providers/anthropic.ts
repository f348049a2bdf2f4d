import { Anthropic } from '@anthropic-ai/sdk';
import { DEFAULT_BASE_URL } from '../../../../server/src/shared/defaults.ts';
import type { Provider } from './provider.ts';
import { lack } from './variables.ts';

export const anthropic: Provider = ({ variables, options }) => {
  const apiKey = variables.secret('ANTHROPIC_API_KEY') ?? null;
  const authToken = apiKey
    ? null
    : (variables.secret('ANTHROPIC_AUTH_TOKEN') ?? lack('a key', 'ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN'));
  const workspace = variables.get('ANTHROPIC_WORKSPACE_ID');
  // Whatever is not given here, the SDK takes from the process's environment or from a profile on disk.
  const client = new Anthropic({
    ...options,
    apiKey,
    authToken,
    baseURL: variables.address('ANTHROPIC_BASE_URL') ?? DEFAULT_BASE_URL,
    defaultHeaders: workspace ? { 'anthropic-workspace-id': workspace } : {},
  });
  return { client };
};
