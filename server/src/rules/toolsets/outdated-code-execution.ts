import {
  isFilteringWebTool,
  typeDate,
  WEB_FILTERING_CODE_EXECUTION,
  WEB_FILTERING_SINCE,
} from '../../api/tool-types.ts';
import { codeCallerOf } from '../../model/request.ts';
import { quote } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';

const webSearch = { type: 'web_search_20260209', name: 'web_search' };
const CURRENT = `code_execution_${WEB_FILTERING_CODE_EXECUTION}`;

export const outdatedCodeExecution: Rule = {
  id: 'outdated-code-execution',
  severity: 'error',
  summary: `A web tool of ${WEB_FILTERING_SINCE} or later stands beside a code execution tool older than ${WEB_FILTERING_CODE_EXECUTION}.`,
  why: 'These web tools filter their results in code execution, and need the newer version for it. One that is limited to direct calls may not, so that is a warning.',
  evidence: EVIDENCE.serverTools,
  fixability: 'unsafe',
  samples: {
    bad: [webSearch, { type: 'code_execution_20250825', name: 'code_execution' }],
    good: [webSearch, { type: CURRENT, name: 'code_execution' }],
  },
  checkCatalog({ catalog, report }): void {
    const runner = catalog.tally.typed.find(
      ({ builtIn, tool: { type } }) =>
        builtIn?.name === 'code_execution' && typeDate(type)! < WEB_FILTERING_CODE_EXECUTION,
    );
    const web = catalog.tally.typed.find(({ tool: { type } }) => isFilteringWebTool(type));
    if (!runner || !web) return;
    report({
      entry: runner,
      path: ['type'],
      severity: web.hasCallers && codeCallerOf(web) < 0 ? 'warning' : 'error',
      message: `${quote(runner.tool.type)} is too old to stand beside ${quote(web.tool.type)}, which needs ${quote(CURRENT)} or later.`,
      fixes: () => [changeTo(['type'], CURRENT, false)],
    });
  },
};
