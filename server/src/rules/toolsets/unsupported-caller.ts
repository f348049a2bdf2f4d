import { valueAt } from '../../catalog/json.ts';
import type { Rule } from '../rule.ts';
import { codeCallerOf } from '../support/request.ts';
import { tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';
import { nameOf } from '../support/wording.ts';

const callable = tool({ allowed_callers: ['code_execution_20260120'] });

export const unsupportedCaller: Rule = {
  id: 'unsupported-caller',
  severity: 'warning',
  summary:
    'A tool that code may call is strict, has no code execution tool beside it, or is sent with `disable_parallel_tool_use`.',
  why: 'These are documented as unsupported. Whether the API refuses them is not stated.',
  source: SOURCES.programmatic,
  samples: { bad: [callable], good: [{ type: 'code_execution_20260120', name: 'code_execution' }, callable] },
  checkCatalog({ catalog, report }): void {
    const canRunCode = !catalog.isComplete || catalog.indexByName.has('code_execution');
    const isSerial = valueAt(catalog.request, ['tool_choice', 'disable_parallel_tool_use']) === true;
    for (const entry of catalog.withCallers) {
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
          entry: entry.index,
          path: ['allowed_callers', caller],
          message: `${nameOf(entry)} may be called from code, but ${obstacle}, which is not supported.`,
        });
    }
  },
};
