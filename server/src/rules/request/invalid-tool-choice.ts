import { TOOL_CHOICES } from '../../api/fields.ts';
import type { Fields } from '../../api/shape.ts';
import { asString, isObject, own, valueAt } from '../../catalog/json.ts';
import { oneOf, quote } from '../../prose.ts';
import type { Json, JsonObject } from '../../protocol.ts';
import type { Rule } from '../rule.ts';
import { inRequest } from '../support/request.ts';
import { request, tool } from '../support/samples.ts';
import { changeTo, fieldFaults, toReport } from '../support/shape-faults.ts';
import { SOURCES } from '../support/sources.ts';

const TYPES = Object.keys(TOOL_CHOICES);

export const invalidToolChoice: Rule = {
  id: 'invalid-tool-choice',
  severity: 'error',
  summary: '`tool_choice` is not one of the four shapes that the API takes.',
  why: "It is an object of type `auto`, `any`, `tool` or `none`. OpenAI's strings and its `function` choice are refused, and `none` takes no other key.",
  apiMessage: "Input tag 'function' does not match expected tags",
  source: SOURCES.sdk,
  samples: {
    bad: request([tool()], { tool_choice: 'required' }),
    good: request([tool()], { tool_choice: { type: 'any' } }),
  },
  checkCatalog({ catalog, report }): void {
    const choice = catalog.request?.tool_choice;
    if (choice === undefined) return;
    const path = inRequest(catalog, 'tool_choice');
    const fields =
      isObject(choice) && typeof choice.type === 'string' ? own<Fields>(TOOL_CHOICES, choice.type) : undefined;
    if (isObject(choice) && fields) {
      for (const fault of fieldFaults(choice, fields, path, ['type']))
        report(toReport(fault, `A choice of type ${quote(choice.type)}`));
      return;
    }
    const meant = translate(choice);
    report({
      path: isObject(choice) ? [...path, 'type'] : path,
      // The SDK's types forbid null, but no refusal of it has been reported.
      severity: choice === null ? 'warning' : 'error',
      message: `"tool_choice" is ${quote(choice)}, but must be an object whose type is ${oneOf(TYPES.map(quote))}.`,
      fixes: () => (meant ? [changeTo(path, meant, true)] : []),
    });
  },
};

function translate(choice: Json): JsonObject | undefined {
  const type = isObject(choice) ? choice.type : choice;
  const name = asString(valueAt(choice, ['function', 'name']) ?? valueAt(choice, ['name']));
  if (name !== undefined) return { type: 'tool', name };
  if (type === 'required') return { type: 'any' };
  return type === 'auto' || type === 'any' || type === 'none' ? { type } : undefined;
}
