import { TOOL_CHOICES } from '../../api/fields.ts';
import { fieldFaults } from '../../api/shape-faults.ts';
import type { Fields } from '../../api/shape.ts';
import type { Change } from '../../model/change.ts';
import { inRequest } from '../../model/request.ts';
import { asObject, asString, isObject, own, valueAt, type Json, type Path } from '../../shared/json.ts';
import { oneOf, quote } from '../../shared/prose.ts';
import { changeTo } from '../common-fixes.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Rule } from '../rule.ts';
import { request, tool } from '../samples.ts';
import { toReport } from '../shape-reports.ts';

const TYPES = Object.keys(TOOL_CHOICES);

export const invalidToolChoice: Rule = {
  id: 'invalid-tool-choice',
  severity: 'error',
  summary: '`tool_choice` is not one of the four shapes that the API takes.',
  why: "It is an object of type `auto`, `any`, `tool` or `none`. OpenAI's strings and its `function` choice are refused, and `none` takes no other key.",
  apiMessage: "Input tag 'function' does not match expected tags",
  evidence: EVIDENCE.sdk,
  fixability: 'safe',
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
    report({
      path: isObject(choice) ? [...path, 'type'] : path,
      // The SDK's types forbid null, but no refusal of it has been reported.
      severity: choice === null ? 'warning' : 'error',
      message: `"tool_choice" is ${quote(choice)}, but must be an object whose type is ${oneOf(TYPES.map(quote))}.`,
      fixes: () => translate(choice, path),
    });
  },
};

/** What OpenAI calls the types that differ. */
const OTHER_NAMES: Record<string, string> = { required: 'any', function: 'tool' };

function translate(choice: Json, path: Path): Fix[] {
  const written = asString(isObject(choice) ? choice.type : choice)?.toLowerCase();
  const wrapped = asString(valueAt(choice, ['function', 'name']));
  const name = wrapped ?? asString(valueAt(choice, ['name']));
  const type = written === undefined ? 'tool' : (own(OTHER_NAMES, written) ?? written);
  if (!TYPES.includes(type) || (type === 'tool' && name === undefined)) return [];
  if (!isObject(choice)) return [changeTo(path, { type }, true)];
  const fix = changeTo([...path, 'type'], type, type === 'tool' || name === undefined);
  if (type !== 'tool' || wrapped === undefined || choice.name !== undefined) return [fix];
  // Whatever else the wrapper holds stays there, to be reported as an unknown key.
  const isEmptied = Object.keys(asObject(choice.function)!).length === 1;
  const unwrapping: Change[] = isEmptied
    ? [
        { op: 'unwrap', path: [...path, 'function'], key: 'name' },
        { op: 'rename', path: [...path, 'function'], key: 'name' },
      ]
    : [{ op: 'move', from: [...path, 'function', 'name'], path: [...path, 'name'] }];
  return [{ ...fix, changes: [...fix.changes!, ...unwrapping] }];
}
