import type { MessageCountTokensTool } from '@anthropic-ai/sdk/resources/messages';
import type { Budget, Tokens } from '../../../server/src/shared/budget.ts';
import type { JsonObject } from '../../../server/src/shared/json.ts';
import type { CountPlan } from '../../../server/src/shared/protocol.ts';
import { DEFAULT_LIMIT } from '../../../server/src/shared/search.ts';
import type { Api } from './api.ts';
import type { Failure } from './outcome.ts';

/** The API counts the custom tools. It refuses to count the search tool, whose estimate is added instead. */
export async function countTokens(
  api: Api,
  { all, loaded }: CountPlan,
  estimate: Budget,
  signal: AbortSignal,
): Promise<{ status: 'ok'; tokens: Tokens } | Failure | { status: 'cancelled' }> {
  let sent = all;
  const count = async (tools: JsonObject[]): Promise<number> => {
    sent = tools;
    const request = {
      model: api.model,
      messages: [{ role: 'user' as const, content: '.' }],
      ...(tools.length > 0 && { tools: tools as unknown as MessageCountTokensTool[] }),
    };
    const { input_tokens: tokens } = await api.count(request, signal);
    if (!Number.isInteger(tokens)) throw new Error('the answer holds no count. Check the address.');
    return tokens;
  };
  try {
    const everything = await count(all);
    const message = await count([]);
    const deferredCount = all.length - loaded.length;
    // Without a loaded custom tool the count would miss the prompt that comes with any tool.
    const upfront =
      loaded.length === 0
        ? estimate.tokens.upfront - estimate.searchTool
        : (deferredCount === 0 ? everything : await count(loaded)) - message;
    const deferred = Math.max(0, everything - message - upfront);
    const ofAverageTools = deferredCount === 0 ? 0 : Math.round(deferred * Math.min(1, DEFAULT_LIMIT / deferredCount));
    // The totals cannot tell what the tools of one saved search cost.
    const perSearch = estimate.searches.count > 0 ? estimate.tokens.perSearch : ofAverageTools;
    return { status: 'ok', tokens: { all: everything - message, upfront: upfront + estimate.searchTool, perSearch } };
  } catch (error) {
    return signal.aborted ? { status: 'cancelled' } : api.describe(error, sent);
  }
}
