import { forEach, partsOf, type Lowering, type LoweringRules, type Parsed } from '../code/lowering.ts';
import type { Node } from '../code/syntax.ts';

export const STATEMENTS: LoweringRules = {
  ...forEach('module block try_statement else_clause finally_clause with_statement', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'block', statements: lowering.children(parsed) }),
  ),
  ...forEach('except_clause case_clause', (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'maybe',
      statements: [lowering.lower(partsOf(parsed).at(-1) ?? parsed.firstChild!)],
    }),
  ),
  match_statement: (parsed, lowering) => lowering.field(parsed, 'body'),
  expression_statement(parsed, lowering) {
    const value = lowering.first(parsed);
    return value.kind === 'assign' ? value : lowering.make(parsed, { kind: 'statement', value });
  },
  assignment: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'assign',
      target: lowering.field(parsed, 'left'),
      value: lowering.optional(parsed, 'right'),
      annotation: lowering.optional(parsed, 'type'),
      declares: true,
    }),
  type_alias_statement: (parsed, lowering) =>
    lowering.declare(parsed, lowering.textOf(parsed.childForFieldName('left')), lowering.field(parsed, 'right')),
  augmented_assignment(parsed, lowering) {
    const operator = parsed.childForFieldName('operator')!.type.slice(0, -1);
    const [left, right] = [lowering.field(parsed, 'left'), lowering.field(parsed, 'right')];
    const value = lowering.make(parsed, { kind: 'binary', operator, left, right });
    return lowering.make(parsed, { kind: 'assign', target: lowering.field(parsed, 'left'), value, declares: true });
  },
  delete_statement: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'unary', operator: 'delete', value: lowering.first(parsed) }),
  return_statement: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'return', value: lowering.children(parsed)[0] }),
  raise_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'throw' }),
  break_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'break' }),
  continue_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'continue' }),
  if_statement: (parsed, lowering) =>
    [parsed, ...parsed.childrenForFieldName('alternative')].reduceRight<Node | undefined>(
      (no, clause) => (clause.type === 'else_clause' ? lowering.lower(clause) : lowerIf(clause, no, lowering)),
      undefined,
    )!,
  // A `while` has neither side, and so is a loop over something unknown.
  ...forEach('for_statement while_statement', (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'for',
      target: lowering.field(parsed, 'left'),
      over: lowering.field(parsed, 'right'),
      body: lowering.field(parsed, 'body'),
    }),
  ),
};

function lowerIf(clause: Parsed, no: Node | undefined, lowering: Lowering): Node {
  const [test, yes] = [lowering.field(clause, 'condition'), lowering.field(clause, 'consequence')];
  return lowering.make(clause, { kind: 'if', test, yes, no });
}
