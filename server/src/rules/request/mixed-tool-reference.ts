import { historyIn, inRequest } from '../../model/request.ts';
import { valueAt } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { afterCustomSearch } from '../samples.ts';

const reference = { type: 'tool_reference', tool_name: 'track_parcel' };

export const mixedToolReference: Rule = {
  id: 'mixed-tool-reference',
  severity: 'error',
  summary: 'A `tool_result` holds other content beside its `tool_reference` blocks.',
  why: 'A custom search must answer with references alone.',
  apiMessage: '…cannot be mixed with other content',
  evidence: EVIDENCE.reports,
  fixability: 'unsafe',
  samples: {
    bad: afterCustomSearch([{ type: 'text', text: 'Found one.' }, reference]),
    good: afterCustomSearch([reference]),
  },
  checkCatalog({ catalog, report }): void {
    for (const block of historyIn(catalog).mixedContent) {
      const path = inRequest(catalog, ...block);
      report({
        path,
        message: 'This block stands beside "tool_reference" blocks in one tool result, which the API refuses.',
        fixes: () => [
          {
            title: 'Move this block to the end of its message',
            changes: [
              { op: 'append', path: path.slice(0, -3), value: valueAt(catalog.request, block)! },
              { op: 'remove', path },
            ],
          },
          { title: 'Remove this block', needsAuthor: true, changes: [{ op: 'remove', path }] },
        ],
      });
    }
  },
};
