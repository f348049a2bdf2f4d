import { nameOf } from '../../model/entry.ts';
import { codeCallerOf, historyIn } from '../../model/request.ts';
import { valueAt } from '../../shared/json.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

const callable = tool({ allowed_callers: ['code_execution_20260120'] });

export const unsupportedCaller: Rule = {
  id: 'unsupported-caller',
  severity: 'warning',
  summary:
    'A tool that code may call is strict, has no code execution tool beside it, or is sent with `disable_parallel_tool_use`.',
  why: 'These are documented as unsupported. Whether the API refuses them is not stated.',
  evidence: EVIDENCE.programmatic,
  fixability: 'none',
  samples: { bad: [callable], good: [{ type: 'code_execution_20260120', name: 'code_execution' }, callable] },
  checkCatalog({ catalog, report }): void {
    const canRunCode =
      !catalog.isComplete ||
      catalog.indexByName.has('code_execution') ||
      historyIn(catalog).addedTools.some(({ name }) => name === 'code_execution');
    const isSerial = valueAt(catalog.request, ['tool_choice', 'disable_parallel_tool_use']) === true;
    for (const entry of catalog.tally.withCallers) {
      const caller = codeCallerOf(entry);
      if (caller < 0 || entry.kind !== 'custom') continue;
      const obstacle = entry.isStrict
        ? 'it is strict'
        : isSerial
          ? '"tool_choice" disables parallel tool use'
          : canRunCode
            ? undefined
            : 'there is no code execution tool';
      if (obstacle)
        report({
          entry,
          path: ['allowed_callers', caller],
          message: `${nameOf(entry)} may be called from code, but ${obstacle}, which is not supported.`,
        });
    }
  },
};
