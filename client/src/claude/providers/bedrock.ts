import { AnthropicBedrock, AnthropicBedrockMantle } from '@anthropic-ai/bedrock-sdk';
import { findModel } from '../../../../server/src/api/models.ts';
import { awsAccess } from './aws-access.ts';
import type { Endpoint, Provider } from './provider.ts';

const KEY = 'AWS_BEARER_TOKEN_BEDROCK';

/** InvokeModel. */
export const bedrock: Provider = (setup) => {
  const { options, signIn } = awsAccess(setup, {
    keyVariable: KEY,
    addressVariable: 'ANTHROPIC_BEDROCK_BASE_URL',
    defaultRegion: 'us-east-1',
  });
  return { client: new AnthropicBedrock({ ...setup.options, ...options }), signIn, extrasFor };
};

export const bedrockMessages: Provider = (setup) => {
  const { options, signIn } = awsAccess(setup, {
    keyVariable: KEY,
    addressVariable: 'ANTHROPIC_BEDROCK_MANTLE_BASE_URL',
  });
  return { client: new AnthropicBedrockMantle({ ...setup.options, ...options }), signIn };
};

/** Before Claude 4.7, InvokeModel can refuse the version that the package sends, and has tool search only as a beta. */
const extrasFor: NonNullable<Endpoint['extrasFor']> = ({ model, tools = [] }) => {
  if ((findModel(model)?.version ?? Infinity) >= 4.7) return {};
  const searches = tools.some(({ type }) => type?.startsWith('tool_search_tool_'));
  return {
    anthropic_version: 'bedrock-2023-05-31',
    ...(searches && { anthropic_beta: ['tool-search-tool-2025-10-19'] }),
  };
};
