import { AnthropicAws } from '@anthropic-ai/aws-sdk';
import { awsAccess } from './aws-access.ts';
import type { Provider } from './provider.ts';
import { lack } from './variables.ts';

const WORKSPACE = 'ANTHROPIC_AWS_WORKSPACE_ID';

export const aws: Provider = (setup) => {
  const { options, signIn } = awsAccess(setup, {
    keyVariable: 'ANTHROPIC_AWS_API_KEY',
    addressVariable: 'ANTHROPIC_AWS_BASE_URL',
  });
  const workspaceId = setup.variables.get(WORKSPACE) ?? lack('the id of a workspace', WORKSPACE);
  return { client: new AnthropicAws({ ...setup.options, ...options, workspaceId }), signIn };
};
