// Made-up credentials and a loopback address for each provider. With them no cloud's default chain is ever asked.
import { Api } from '../../client/src/claude/api.ts';
import { openConnection } from '../../client/src/claude/providers/connect.ts';
import { MADE_UP_KEY } from './messages-api.js';

export const CLOUD_KEY = 'made-up-cloud-key';
export const AWS_KEYS = {
  AWS_REGION: 'eu-west-1',
  AWS_ACCESS_KEY_ID: 'AKIAMADEUP',
  AWS_SECRET_ACCESS_KEY: 'made-up-aws-secret',
  AWS_SESSION_TOKEN: 'made-up-aws-session',
};

/** Everything but the credentials. */
export const placesAt = (url) => ({
  anthropic: { ANTHROPIC_BASE_URL: url },
  aws: { ANTHROPIC_AWS_BASE_URL: url, ANTHROPIC_AWS_WORKSPACE_ID: 'wrkspc_depot' },
  bedrock: { ANTHROPIC_BEDROCK_BASE_URL: url },
  'bedrock-messages': { ANTHROPIC_BEDROCK_MANTLE_BASE_URL: url },
  vertex: { ANTHROPIC_VERTEX_BASE_URL: url, CLOUD_ML_REGION: 'global', ANTHROPIC_VERTEX_PROJECT_ID: 'depot' },
  'google-cloud': { ANTHROPIC_GOOGLE_CLOUD_BASE_URL: url },
  foundry: { ANTHROPIC_FOUNDRY_BASE_URL: url },
});

const KEYS = {
  anthropic: { ANTHROPIC_API_KEY: MADE_UP_KEY },
  aws: { ANTHROPIC_AWS_API_KEY: CLOUD_KEY },
  bedrock: { AWS_BEARER_TOKEN_BEDROCK: CLOUD_KEY },
  'bedrock-messages': { AWS_BEARER_TOKEN_BEDROCK: CLOUD_KEY },
  vertex: { CLOUDSDK_AUTH_ACCESS_TOKEN: CLOUD_KEY },
  'google-cloud': { CLOUDSDK_AUTH_ACCESS_TOKEN: CLOUD_KEY },
  foundry: { ANTHROPIC_FOUNDRY_API_KEY: CLOUD_KEY },
};

export const variablesFor = (provider, url) => ({ ...placesAt(url)[provider], ...KEYS[provider] });

/** The Claude API, at a server that `startMessagesApi` gave. */
export async function apiAt({ url }, options) {
  const connection = await openConnection('anthropic', variablesFor('anthropic', url));
  return new Api(connection, { model: 'claude-haiku-5-5', ...options });
}
