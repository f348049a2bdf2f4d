import { isFilteringWebTool } from '../../api/tool-types.ts';
import { codeCallerOf } from '../../model/request.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, request, tool } from '../samples.ts';

export const unsupportedByModel: Rule = {
  id: 'unsupported-by-model',
  severity: 'error',
  summary: 'The model does not support a tool type.',
  why: 'Opus 4.1 and earlier have no tool search. A model without programmatic calling takes the newer web tools only with `"allowed_callers": ["direct"]`. An unknown model is never an error.',
  apiMessage: "'<model>' does not support tool types: <type>.",
  evidence: `${EVIDENCE.errors}; ${EVIDENCE.serverTools}`,
  fixability: 'safe',
  samples: {
    bad: request([BM25, tool(DEFERRED)], { model: 'claude-opus-4-1' }),
    good: request([BM25, tool(DEFERRED)]),
  },
  checkCatalog({ catalog: { model, tally }, report }): void {
    if (!model) return;
    for (const entry of tally.typed) {
      const {
        builtIn,
        tool: { type },
      } = entry;
      if (builtIn?.search && !model.toolSearch)
        report({
          entry,
          path: ['type'],
          message: `${model.id} does not support tool search, so it refuses ${quote(type)}.`,
        });
      const filters = isFilteringWebTool(type) && (!entry.hasCallers || codeCallerOf(entry) >= 0);
      if (!filters || model.programmaticCalling) continue;
      report({
        entry,
        path: ['type'],
        message: `${model.id} has no programmatic calling, so it takes ${quote(type)} only with "allowed_callers": ["direct"].`,
        fixes: () => [
          {
            title: 'Allow direct calls only',
            safe: !entry.hasCallers,
            changes: [{ op: 'set', path: ['allowed_callers'], value: ['direct'] }],
          },
        ],
      });
    }
  },
};
