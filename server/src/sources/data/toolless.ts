// Requests that have no tools, although they speak of some or have a strict schema. Chat logs and other vendors' requests look much the same.
import { isConverseBlock, isToolBlock, turnsOf, type TurnBlock } from '../../model/turns.ts';
import { asString, isObject, valueAt, type JsonObject, type Path } from '../../shared/json.ts';

/** A log has further keys, such as `usage` or `id`, and may have left the tools out itself. */
const MESSAGES_KEYS = new Set(
  `anthropic_beta anthropic_version betas billing_policy cache_control compaction container context_management
  diagnostics fallback_credit_token fallbacks inference_geo max_tokens messages metadata model output_config
  output_format resumption server_timeout_minutes service_tier speed stop_sequences stream system temperature thinking
  thread tool_choice top_k top_p`.split(/\s+/),
);
const CONVERSE_KEYS = new Set(
  `additionalModelRequestFields additionalModelResponseFieldPaths guardrailConfig inferenceConfig messages modelId
  outputConfig performanceConfig promptVariables requestMetadata serviceTier system toolConfig`.split(/\s+/),
);
const CHOICE_TYPES = ['any', 'tool'];

/** Where the tools of such a request belong. Nothing for any other object, in which no tools have been found. */
export function missingListOf(object: JsonObject): Path | undefined {
  if (!Array.isArray(object.messages)) return undefined;
  const hasOnly = (known: ReadonlySet<string>): boolean => Object.keys(object).every((key) => known.has(key));
  if (hasOnly(MESSAGES_KEYS) && isMessagesRequest(object)) return ['tools'];
  return hasOnly(CONVERSE_KEYS) && isConverseRequest(object) ? ['toolConfig', 'tools'] : undefined;
}

function isMessagesRequest(request: JsonObject): boolean {
  const isForClaude = request.anthropic_version !== undefined || asString(request.model)?.includes('claude');
  if (!isForClaude || typeof request.max_tokens !== 'number') return false;
  const forces = CHOICE_TYPES.some((type) => type === valueAt(request, ['tool_choice', 'type']));
  const isAboutTools = (block: TurnBlock): boolean =>
    (isToolBlock(block) && !isConverseBlock(block)) || /^tool_(?:addition|removal)$/.test(block.type);
  const hasOutputSchema = valueAt(request, ['output_config', 'format', 'schema']) !== undefined;
  return forces || hasOutputSchema || hasBlock(request, isAboutTools);
}

/** The model may be named in the address alone. */
function isConverseRequest(request: JsonObject): boolean {
  const { toolConfig, modelId, inferenceConfig } = request;
  if (toolConfig === undefined) return (modelId ?? inferenceConfig) !== undefined && hasBlock(request, isConverseBlock);
  if (!isObject(toolConfig)) return false;
  const { tools, toolChoice } = toolConfig;
  return Array.isArray(tools) ? tools.length === 0 : tools === undefined && toolChoice !== undefined;
}

function hasBlock(request: JsonObject, isWanted: (block: TurnBlock) => boolean): boolean {
  return turnsOf(request).some(({ blocks }) => blocks.some(isWanted));
}
