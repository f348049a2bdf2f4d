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

/** InvokeModel and Vertex know the 4.5 models only by their dates. */
const SNAPSHOTS: Record<string, string> = {
  'claude-haiku-4-5': '20251001',
  'claude-sonnet-4-5': '20250929',
  'claude-opus-4-5': '20251101',
};

/** A catalog's own spelling of its model stands, unless it is plainly that of another platform. */
export function spellingOn(platform: ProviderId, written: string, id: string): string {
  if (!isSpelledForAnother(platform, written, id)) return written;
  const { prefix } = PROVIDERS[platform];
  const date = SNAPSHOTS[id];
  if (platform === 'vertex' && date) return `${id}@${date}`;
  if (platform === 'bedrock' && date) return `${prefix}${id}-${date}-v1:0`;
  return prefix + id + (platform === 'bedrock' && id === 'claude-opus-4-6' ? '-v1' : '');
}

function isSpelledForAnother(platform: ProviderId, written: string, id: string): boolean {
  if (platform === 'bedrock') return written.startsWith('claude-');
  // An inference profile, which has a region first, is InvokeModel's spelling.
  if (platform === 'bedrock-messages') return /^(?:[\w-]+\.anthropic\.)?claude-/.test(written);
  if (/anthropic[./]/.test(written)) return true;
  return platform === 'vertex' ? id in SNAPSHOTS && !written.includes('@') : written.includes('@');
}
