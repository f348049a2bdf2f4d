import type { SearchMode } from '../shared/search.ts';

export type Feature = SearchMode | 'mcp' | 'programmatic' | 'strict';

export interface Gap {
  /** False when it depends on an endpoint or a deployment that no file shows. */
  certain: boolean;
  reason: string;
}

export interface Platform {
  label: string;
  gaps: Partial<Record<Feature, Gap>>;
  maxBodyMegabytes: number;
  refusesEmptyDescription?: true;
  refusesPendingSearch?: true;
}

const absent = (reason: string): Gap => ({ certain: true, reason });
const doubtful = (reason: string): Gap => ({ certain: false, reason });

const NO_CONNECTORS = { mcp: absent('has no MCP connector'), programmatic: absent('has no programmatic tool calling') };
const NO_SEARCH = absent('has no tool search; use InvokeModel');
const ANTHROPIC_HOSTED = doubtful('refuses this on Azure-hosted deployments; it needs an Anthropic-hosted one');

export const PLATFORMS = {
  anthropic: { label: 'The Claude API', gaps: {}, maxBodyMegabytes: 128 },
  aws: { label: 'Claude Platform on AWS', gaps: {}, maxBodyMegabytes: 128 },
  bedrock: {
    label: 'Bedrock',
    gaps: {
      ...NO_CONNECTORS,
      bm25: doubtful('refuses BM25 search on InvokeModel; only its newer Messages endpoint takes it'),
      strict: doubtful('may refuse strict tools on its newer Messages endpoint'),
    },
    maxBodyMegabytes: 20,
    refusesPendingSearch: true,
  },
  'bedrock-converse': {
    label: 'Bedrock Converse',
    gaps: { ...NO_CONNECTORS, bm25: NO_SEARCH, regex: NO_SEARCH },
    maxBodyMegabytes: 20,
    refusesEmptyDescription: true,
  },
  vertex: { label: 'Vertex AI', gaps: NO_CONNECTORS, maxBodyMegabytes: 30 },
  foundry: {
    label: 'Microsoft Foundry',
    gaps: {
      bm25: ANTHROPIC_HOSTED,
      regex: ANTHROPIC_HOSTED,
      mcp: ANTHROPIC_HOSTED,
      programmatic: ANTHROPIC_HOSTED,
      strict: ANTHROPIC_HOSTED,
    },
    maxBodyMegabytes: 128,
  },
} satisfies Record<string, Platform>;

export type PlatformId = keyof typeof PLATFORMS;
export const PLATFORM_IDS = Object.keys(PLATFORMS) as PlatformId[];
