import { typeGapOf } from '../../api/model-gaps.ts';
import { isFilteringWebTool } from '../../api/tool-types.ts';
import { codeCallerOf } from '../../model/request.ts';
import { asString } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { BM25, DEFERRED, request, tool } from '../samples.ts';

export const unsupportedByModel: Rule = {
  id: 'unsupported-by-model',
  severity: 'error',
  summary: 'The model does not support a tool type.',
  why: 'Opus 4.1 and earlier have no tool search, and models before Opus 4.8 no browser toolset. Current models refuse the older computer and text editor types; where that is only inferred from a neighbouring model, it is a warning. A model without programmatic calling takes the newer web tools only with `"allowed_callers": ["direct"]`. An unknown model is never an error.',
  apiMessage: [
    "'<model>' does not support tool types: <type>.",
    "'<model>' does not support programmatic tool calling",
  ],
  evidence: `${EVIDENCE.errors}; ${EVIDENCE.serverTools}`,
  fixability: 'safe',
  samples: {
    bad: request([BM25, tool(DEFERRED)], { model: 'claude-opus-4-1' }),
    good: request([BM25, tool(DEFERRED)]),
  },
  checkCatalog({ catalog: { model, platform, tally }, report }): void {
    if (!model) return;
    for (const entry of tally.typed) {
      const type = asString(entry.tool.type) ?? '';
      const gap = typeGapOf(model, type, platform);
      if (gap)
        report({ entry, path: ['type'], severity: gap.certain ? 'error' : 'warning', message: `${gap.reason}.` });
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
