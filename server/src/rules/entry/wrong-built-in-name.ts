import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25 } from '../samples.ts';

export const wrongBuiltInName: Rule = {
  id: 'wrong-built-in-name',
  severity: 'error',
  summary: 'A built-in tool does not have the name that its type demands.',
  why: 'Each type has one fixed name.',
  apiMessage: [
    "tools.0.tool_search_tool_regex_20251119.name: Input should be 'tool_search_tool_regex'",
    "name: Input should be 'tool_search_tool_bm25'",
  ],
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
  samples: { bad: [{ ...BM25, name: 'tool_search' }], good: [BM25] },
  checkEntry({
    entry: {
      builtIn,
      tool: { type, name },
    },
    report,
  }): void {
    const wanted = builtIn?.name;
    if (wanted === undefined || name === wanted) return;
    report({
      path: ['name'],
      message: `A tool of type ${quote(type)} must be named ${quote(wanted)}${name === undefined ? '' : `, not ${quote(name)}`}.`,
      // No other name can ever have reached the API, so no working code depends on this one.
      fixes: () => [
        {
          title: `Name it ${quote(wanted)}`,
          safe: true,
          changes: [{ op: 'set', path: ['name'], value: wanted, after: 'type' }],
        },
      ],
    });
  },
};
