import { historyIn, inRequest } from '../../model/request.ts';
import type { JsonObject } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { CACHED } from '../samples.ts';
import { severityIn } from './conversation.ts';
import { afterQuestion, assistant, call, result, text, user } from './history-samples.ts';

export const uncacheableBlock: Rule = {
  id: 'uncacheable-block',
  severity: 'error',
  summary: 'An empty text block or a thinking block has `cache_control`.',
  why: 'Neither can be a breakpoint. Code that marks a fixed block of each message meets them where Claude calls a tool without a word.',
  apiMessage: [
    'cache_control cannot be set for empty text blocks',
    'thinking.cache_control: Extra inputs are not permitted',
  ],
  evidence: EVIDENCE.caching,
  fixability: 'unsafe',
  samples: {
    bad: afterQuestion(assistant([{ ...text(''), ...CACHED }, call()]), user([result()])),
    good: afterQuestion(assistant([call('toolu_1', CACHED)]), user([result()])),
  },
  checkCatalog({ catalog, report }): void {
    for (const { path: inHistory, holder } of historyIn(catalog).breakpoints) {
      const noun = uncacheableNoun(holder);
      if (noun === undefined) continue;
      const path = inRequest(catalog, ...inHistory);
      report({
        path,
        severity: severityIn(catalog),
        message: `This breakpoint stands on ${noun}, which cannot be cached. Put it on another block.`,
        fixes: () => [{ title: 'Remove the breakpoint', batch: 'breakpoints', changes: [{ op: 'remove', path }] }],
      });
    }
  },
};

function uncacheableNoun({ type, text: words }: JsonObject): string | undefined {
  if (type === 'thinking' || type === 'redacted_thinking') return 'a thinking block';
  return type === 'text' && words === '' ? 'an empty text block' : undefined;
}
