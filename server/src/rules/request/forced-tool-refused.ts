import { forcingIn } from '../../model/request.ts';
import { valueAt, type Path } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';

export const forcedToolRefused: Rule = {
  id: 'forced-tool-refused',
  severity: 'error',
  summary: '`tool_choice` forces a call on a model that refuses forcing, or beside manual thinking.',
  why: 'Most current models take only `auto` and `none`. Adaptive thinking can be combined with forcing; `"type": "enabled"` cannot. For a Converse request the latter is inferred, and a warning.',
  apiMessage: [
    'tool_choice: type "tool" and "any" are not supported for this model.',
    'Thinking may not be enabled when tool_choice forces tool use.',
  ],
  evidence: `${EVIDENCE.errors}; ${EVIDENCE.define}`,
  fixability: 'unsafe',
  samples: {
    bad: request([tool()], { model: 'claude-opus-5-5', tool_choice: { type: 'any' } }),
    good: request([tool()], { model: 'claude-opus-5-5', tool_choice: { type: 'auto' } }),
  },
  checkCatalog({ catalog, report }): void {
    const forcing = forcingIn(catalog);
    if (!forcing) return;
    const { request: body, converseRequest, model } = catalog;
    const thinking = valueAt(body ?? converseRequest?.additionalModelRequestFields, ['thinking', 'type']);
    const obstacle =
      model?.forcedChoice === false
        ? `${model.id} refuses that`
        : thinking === 'enabled'
          ? 'the API refuses that while "thinking" is enabled'
          : undefined;
    const { name, path, severity } = forcing;
    if (obstacle)
      report({
        path: body ? [...path, 'type'] : path,
        severity: model?.forcedChoice === false ? 'error' : severity,
        message: `${quote(path.at(-1))} forces a call${name === undefined ? '' : ` of ${quote(name)}`}, and ${obstacle}.`,
        fixes: () => [body ? toAuto(path) : changeTo(path, { auto: {} }, false)],
      });
  },
};

function toAuto(path: Path): Fix {
  return {
    title: 'Change to "auto", and stop forcing',
    changes: [
      { op: 'set', path: [...path, 'type'], value: 'auto' },
      { op: 'remove', path: [...path, 'name'] },
    ],
  };
}
