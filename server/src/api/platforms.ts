import type { SearchMode } from '../shared/search.ts';
import { absent, doubtful, type Gap } from './gap.ts';
import type { Model } from './models.ts';
import { builtInType, familyOf, looksBuiltIn } from './tool-types.ts';

/** `count` is the counting of tokens. */
export type Feature = SearchMode | 'programmatic' | 'strict' | 'count';

export interface Platform {
  label: string;
  maxBodyMegabytes: number;
  /** The model is absent if it is not known. */
  gaps?: (model: Model | undefined) => Partial<Record<Feature, Gap>>;
  /** For the type of a built-in tool, other than a search tool. */
  typeGap?: (type: string) => Gap | undefined;
  /** Where it is below the API's own. */
  maxNameLength?: number;
  refusesEmptyDescription?: true;
  refusesCacheScope?: true;
}

const SERVER_TOOLS = new Map([
  ['web_search', 'web search'],
  ['web_fetch', 'web fetch'],
  ['code_execution', 'code execution'],
  ['advisor', 'advisor tool'],
  ['mcp_toolset', 'MCP connector'],
]);

function lackOfServerTool(type: string): Gap | undefined {
  const tool = SERVER_TOOLS.get(familyOf(type));
  return tool === undefined ? undefined : absent(`has no ${tool}`);
}

const NO_PROGRAMMATIC = { programmatic: absent('has no programmatic tool calling') };
const NO_SEARCH = absent('has no tool search; use InvokeModel');
const ANTHROPIC_HOSTED = doubtful('refuses this on Azure-hosted deployments; it needs an Anthropic-hosted one');

/** Bedrock's documentation lists strict tools for every model. */
const REPORTED_TO_REFUSE_STRICT = ['claude-opus-4-7', 'claude-opus-4-8', 'claude-opus-5-5'];

function bedrockGaps(model: Model | undefined): Partial<Record<Feature, Gap>> {
  return model && REPORTED_TO_REFUSE_STRICT.includes(model.id)
    ? { ...NO_PROGRAMMATIC, strict: doubtful(`is reported to refuse strict tools on ${model.id}`) }
    : NO_PROGRAMMATIC;
}

/** From Claude 4.7 on, InvokeModel is answered by the servers of the Messages endpoint. */
function invokeModelGaps(model: Model | undefined): Partial<Record<Feature, Gap>> {
  if (!model) return { bm25: doubtful('has only regex search on InvokeModel for Claude 4.6 and earlier') };
  return model.version < 4.7
    ? { bm25: absent(`has only regex search on InvokeModel for ${model.id}`) }
    : { count: absent(`cannot count tokens on InvokeModel for ${model.id}; its Messages endpoint can`) };
}

const BEDROCK: Platform = {
  label: 'Bedrock',
  maxBodyMegabytes: 20,
  gaps: bedrockGaps,
  typeGap: lackOfServerTool,
};

const VERTEX: Platform = {
  label: 'Vertex AI',
  maxBodyMegabytes: 30,
  gaps: () => NO_PROGRAMMATIC,
  typeGap: (type) => (familyOf(type) === 'web_search' ? undefined : lackOfServerTool(type)),
  refusesCacheScope: true,
};

const ON_AZURE_HOSTING = ['web_search_20250305', 'web_fetch_20250910', 'mcp_toolset'];

const NAMED = {
  anthropic: { label: 'The Claude API', maxBodyMegabytes: 128 },
  aws: { label: 'Claude Platform on AWS', maxBodyMegabytes: 32 },
  bedrock: { ...BEDROCK, gaps: (model) => ({ ...bedrockGaps(model), ...invokeModelGaps(model) }) },
  'bedrock-messages': BEDROCK,
  'bedrock-converse': {
    label: 'Bedrock Converse',
    maxBodyMegabytes: 20,
    gaps: (model) => ({ ...bedrockGaps(model), bm25: NO_SEARCH, regex: NO_SEARCH }),
    typeGap: lackOfServerTool,
    maxNameLength: 64,
    refusesEmptyDescription: true,
  },
  vertex: VERTEX,
  'google-cloud': { label: 'Claude Platform on Google Cloud', maxBodyMegabytes: 32 },
  foundry: {
    label: 'Microsoft Foundry',
    maxBodyMegabytes: 32,
    gaps: () => ({ programmatic: ANTHROPIC_HOSTED }),
    typeGap(type) {
      const lack = lackOfServerTool(type);
      if (familyOf(type) === 'advisor') return lack;
      return lack && !ON_AZURE_HOSTING.includes(type) ? ANTHROPIC_HOSTED : undefined;
    },
  },
} satisfies Record<string, Platform>;

/** For a body that fits both. Only what both refuse is certain. */
const BEDROCK_OR_VERTEX: Platform = {
  label: 'Bedrock or Vertex AI',
  maxBodyMegabytes: VERTEX.maxBodyMegabytes,
  gaps: () => NO_PROGRAMMATIC,
  typeGap(type) {
    const onBedrock = lackOfServerTool(type);
    return VERTEX.typeGap!(type) ?? (onBedrock && doubtful(`${onBedrock.reason} if it is Bedrock`));
  },
};

export type PlatformId = keyof typeof NAMED | 'bedrock-or-vertex';
export const PLATFORMS: Record<PlatformId, Platform> = { ...NAMED, 'bedrock-or-vertex': BEDROCK_OR_VERTEX };
/** Those that a setting or a flag can name. */
export const PLATFORM_IDS = Object.keys(NAMED) as PlatformId[];

export function featureGapOn(id: PlatformId, feature: Feature, model: Model | undefined): Gap | undefined {
  return gapOf(PLATFORMS[id].label, PLATFORMS[id].gaps?.(model)[feature]);
}

export function typeGapOn(id: PlatformId, type: string, model: Model | undefined): Gap | undefined {
  const search = builtInType(type)?.search;
  if (search) return featureGapOn(id, search, model);
  return looksBuiltIn(type) ? gapOf(PLATFORMS[id].label, PLATFORMS[id].typeGap?.(type)) : undefined;
}

export function preferredSearchOn(id: PlatformId, model: Model | undefined): SearchMode {
  return featureGapOn(id, 'bm25', model) && !featureGapOn(id, 'regex', model) ? 'regex' : 'bm25';
}

function gapOf(label: string, gap: Gap | undefined): Gap | undefined {
  return gap && { ...gap, reason: `${label} ${gap.reason}` };
}
