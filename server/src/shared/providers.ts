import { DEFAULT_MODEL } from './defaults.ts';

/** The platforms that live calls can go through. `prefix` stands before a model's id there. */
export const PROVIDERS = {
  anthropic: { name: 'the Claude API', prefix: '' },
  aws: { name: 'Claude Platform on AWS', prefix: '' },
  bedrock: { name: 'Amazon Bedrock', prefix: 'global.anthropic.' },
  'bedrock-messages': { name: 'Amazon Bedrock', prefix: 'anthropic.' },
  vertex: { name: 'Vertex AI', prefix: '' },
  'google-cloud': { name: 'Claude Platform on Google Cloud', prefix: '' },
  foundry: { name: 'Microsoft Foundry', prefix: '' },
};

export type ProviderId = keyof typeof PROVIDERS;
export const PROVIDER_IDS = Object.keys(PROVIDERS) as ProviderId[];

/** Where a live call goes, with the model as that platform spells it. */
export interface LiveTarget {
  platform: ProviderId;
  model: string;
}

export function liveTarget(platform: ProviderId, model?: string): LiveTarget {
  return { platform, model: model || PROVIDERS[platform].prefix + DEFAULT_MODEL };
}

/** A catalog's own spelling of its model stands, unless it is plainly that of another platform. */
export function spellingOn(platform: ProviderId, written: string, id: string): string {
  const { prefix } = PROVIDERS[platform];
  const isForeign = prefix
    ? written.startsWith('claude-')
    : /anthropic[./]/.test(written) || (written.includes('@') && platform !== 'vertex');
  return isForeign ? prefix + id : written;
}
