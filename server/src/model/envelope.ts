import { asObject, asString, valueAt, type Json, type JsonObject, type Path } from '../shared/json.ts';
import type { ToolList } from './tool-list.ts';

/** The request that a list of tools is sent in, to whichever vendor. */
export interface Envelope {
  /** From the root of its file. */
  path: Path;
  value: JsonObject;
  isConverse: boolean;
}

const REQUEST_KEYS = [
  'messages',
  'contents',
  'prompt',
  'question',
  'model',
  'modelId',
  'max_tokens',
  'anthropic_version',
  'mcp_servers',
  'tool_choice',
];

const MESSAGES_KEYS = new Set(
  `anthropic_beta anthropic_version betas billing_policy cache_control compaction container context_management
  diagnostics fallback_credit_token fallbacks inference_geo max_tokens mcp_servers messages metadata model
  output_config output_format resumption server_timeout_minutes service_tier speed stop_sequences stream system
  temperature thinking thread tool_choice tools top_k top_p user_profile_id workspace_id`.split(/\s+/),
);

const EMPTY = {};

/** The nearest request that has the list as its tools, or among them. `root` is the value of the list's file. */
export function envelopeOf({ path: listPath, entries }: ToolList, root: Json | undefined): Envelope | undefined {
  if (listPath.at(-2) === 'toolConfig' && listPath.at(-1) === 'tools') {
    const path = listPath.slice(0, -2);
    const value = asObject(valueAt(root, path)) ?? EMPTY;
    if (
      'modelId' in value ||
      (entries.length === 0 && 'messages' in value) ||
      entries.some(({ dialect }) => dialect?.id === 'bedrock')
    )
      return { path, value, isConverse: true };
  }
  for (let depth = listPath.length - 1; depth >= 0; depth--) {
    if (listPath[depth] !== 'tools' && listPath[depth] !== 'functions') continue;
    const path = listPath.slice(0, depth);
    const value = asObject(valueAt(root, path));
    if (value && REQUEST_KEYS.some((key) => key in value)) return { path, value, isConverse: false };
  }
  return undefined;
}

/** A log has further keys, such as `usage` or `id`. */
export function hasOnlyMessagesKeys(object: JsonObject): boolean {
  return Object.keys(object).every((key) => MESSAGES_KEYS.has(key));
}

/** A prompt that Bedrock manages brings its own tools, and the request may then have no `toolConfig`. */
export function usesManagedPrompt({ isConverse, value }: Envelope): boolean {
  return isConverse && (value.promptVariables !== undefined || /^arn:.*:prompt\//.test(asString(value.modelId) ?? ''));
}

export function modelIn(envelope: Envelope | undefined): string | undefined {
  return asString(envelope?.value.model) ?? asString(envelope?.value.modelId);
}
