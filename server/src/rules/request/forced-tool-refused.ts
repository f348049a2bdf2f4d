import { valueAt } from '../../catalog/json.ts';
import { quote } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { inRequest } from '../support/request.ts';
import { request, tool } from '../support/samples.ts';
import { changeTo } from '../support/shape-faults.ts';
import { SOURCES } from '../support/sources.ts';

export const forcedToolRefused: Rule = {
  id: 'forced-tool-refused',
  severity: 'error',
  summary: '`tool_choice` forces a call on a model that refuses forcing, or beside manual thinking.',
  why: 'Most current models take only `auto` and `none`. Adaptive thinking can be combined with forcing; `"type": "enabled"` cannot.',
  apiMessage: 'tool_choice: type "tool" and "any" are not supported for this model.',
  source: `${SOURCES.errors}; ${SOURCES.define}`,
  samples: {
    bad: request([tool()], { model: 'claude-opus-5-5', tool_choice: { type: 'any' } }),
    good: request([tool()], { model: 'claude-opus-5-5', tool_choice: { type: 'auto' } }),
  },
  checkCatalog({ catalog, report }): void {
    const type = valueAt(catalog.request, ['tool_choice', 'type']);
    if (type !== 'any' && type !== 'tool') return;
    const thinks = valueAt(catalog.request, ['thinking', 'type']) === 'enabled';
    const obstacle =
      catalog.model?.forcedChoice === false
        ? `${catalog.model.id} refuses that`
        : thinks
          ? 'the API refuses that while "thinking" is enabled'
          : undefined;
    const path = inRequest(catalog, 'tool_choice');
    if (obstacle)
      report({
        path: [...path, 'type'],
        message: `A "tool_choice" of type ${quote(type)} forces a call, and ${obstacle}.`,
        fixes: () => [changeTo(path, { type: 'auto' }, false)],
      });
  },
};
