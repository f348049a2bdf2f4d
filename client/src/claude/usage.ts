import type { Message } from '@anthropic-ai/sdk/resources/messages';

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** What a reply was billed for. It throws if the address answered with something else than a message. */
export function usageOf({ content, usage }: Message): Usage {
  if (!Array.isArray(content) || !usage)
    throw new Error('the answer is no message of the Messages API. Check the address.');
  return {
    inputTokens: usage.input_tokens + (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0),
    outputTokens: usage.output_tokens,
  };
}
