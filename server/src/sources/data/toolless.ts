// Requests that have no tools, although they speak of some or have a strict schema.
// Chat logs and other vendors' requests look much the same.
import { hasOnlyMessagesKeys } from '../../model/envelope.ts';
import { isConverseBlock, isToolBlock, turnsOf, type TurnBlock } from '../../model/turns.ts';
import { asString, isObject, valueAt, type JsonObject, type Path } from '../../shared/json.ts';

const CONVERSE_KEYS = new Set(
  `additionalModelRequestFields additionalModelResponseFieldPaths guardrailConfig inferenceConfig messages modelId
  outputConfig performanceConfig promptVariables requestMetadata serviceTier system toolConfig`.split(/\s+/),
);
const CHOICE_TYPES = ['any', 'tool'];

/** Where the tools of such a request belong. Nothing for any other object, in which no tools have been found. */
export function missingListOf(object: JsonObject): Path | undefined {
  if (!Array.isArray(object.messages) || 'tools' in object) return undefined;
  // A log may have left the tools out itself.
  if (hasOnlyMessagesKeys(object) && isMessagesRequest(object)) return ['tools'];
  const hasOnlyConverseKeys = Object.keys(object).every((key) => CONVERSE_KEYS.has(key));
  return hasOnlyConverseKeys && isConverseRequest(object) ? ['toolConfig', 'tools'] : undefined;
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
