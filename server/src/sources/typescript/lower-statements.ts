import { forEach, partsOf, type Lowering, type LoweringRules, type Parsed } from '../code/lowering.ts';
import type { Node } from '../code/syntax.ts';

const CHANGES = ['assignment_expression', 'augmented_assignment_expression', 'update_expression'];

export const STATEMENTS: LoweringRules = {
  program: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'block', statements: hoisted(lowering.children(parsed)) }),
  statement_block: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'scope', statements: hoisted(lowering.children(parsed)) }),
  ...forEach('lexical_declaration variable_declaration else_clause', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'block', statements: lowering.children(parsed) }),
  ),
  variable_declarator: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'assign',
      target: lowering.field(parsed, 'name'),
      value: lowering.optional(parsed, 'value') ?? lowering.make(parsed, { kind: 'constant', value: undefined }),
      declares: true,
    }),
  expression_statement: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'statement', value: lowering.first(parsed) }),
  return_statement: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'return', value: lowering.children(parsed)[0] }),
  throw_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'throw' }),
  break_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'break' }),
  continue_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'continue' }),
  if_statement: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'if',
      test: lowering.field(parsed, 'condition'),
      yes: lowering.field(parsed, 'consequence'),
      no: lowering.optional(parsed, 'alternative'),
    }),
  for_in_statement(parsed, lowering) {
    const right = lowering.field(parsed, 'right');
    const isOverKeys = parsed.childForFieldName('operator')?.type === 'in';
    const over = isOverKeys ? lowering.make(parsed, { kind: 'unary', operator: 'keys', value: right }) : right;
    const loop = lowering.make(parsed, {
      kind: 'for',
      target: lowering.field(parsed, 'left'),
      over,
      body: lowering.field(parsed, 'body'),
    });
    return lowering.make(parsed, { kind: 'scope', statements: [loop] });
  },
  for_statement: (parsed, lowering) => lowerCountedLoop(parsed, lowering) ?? lowerOpenLoop(parsed, lowering),
  ...forEach('while_statement do_statement', lowerOpenLoop),
  try_statement: (parsed, lowering) => lowering.make(parsed, { kind: 'block', statements: lowering.children(parsed) }),
  catch_clause: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'maybe', statements: [lowering.field(parsed, 'body')] }),
  finally_clause: (parsed, lowering) => lowering.field(parsed, 'body'),
  switch_statement: lowerSwitch,
};

/** Nothing tells how often it runs, which is how a loop over an unknown list is treated. */
function lowerOpenLoop(parsed: Parsed, lowering: Lowering): Node {
  const [target, over] = [lowering.other(parsed, []), lowering.other(parsed, [])];
  return lowering.make(parsed, { kind: 'for', target, over, body: lowering.field(parsed, 'body') });
}

/** `for (let i = start; i < end; i++)`, if the body leaves the counter alone, as a loop over the numbers between. */
function lowerCountedLoop(parsed: Parsed, lowering: Lowering): Node | undefined {
  const [declaration, ...others] = partsOf(parsed.childForFieldName('initializer'));
  const [test, body] = [parsed.childForFieldName('condition'), parsed.childForFieldName('body')];
  if (declaration?.type !== 'variable_declarator' || test?.childForFieldName('operator')?.type !== '<')
    return undefined;
  const counter = lowering.textOf(declaration.childForFieldName('name'));
  const startsWithCounter = (part: Parsed): boolean => lowering.textOf(part.firstNamedChild) === counter;
  const step = lowering.textOf(parsed.childForFieldName('increment')).replace(/\s/g, '');
  const countsUp = [`${counter}++`, `++${counter}`, `${counter}+=1`].includes(step);
  if (!countsUp || !startsWithCounter(test) || body?.descendantsOfType(CHANGES).some(startsWithCounter))
    return undefined;

  const [left, right] = [lowering.field(declaration, 'value'), lowering.field(test, 'right')];
  const loop = lowering.make(parsed, {
    kind: 'for',
    target: lowering.field(declaration, 'name'),
    over: lowering.make(test, { kind: 'binary', operator: 'up to', left, right }),
    body: lowering.field(parsed, 'body'),
  });
  return lowering.make(parsed, { kind: 'scope', statements: [...others.map((other) => lowering.lower(other)), loop] });
}

/** A function declaration can be called from the lines above it. */
function hoisted(statements: Node[]): Node[] {
  const isDeclaration = (node: Node | undefined): boolean =>
    node?.kind === 'block'
      ? isDeclaration(node.statements[0])
      : node?.kind === 'assign' && node.value?.kind === 'function' && node.value.start === node.start;
  return [...statements.filter(isDeclaration), ...statements.filter((node) => !isDeclaration(node))];
}

/** As one `if` for each run of cases that share their statements, with the default last. */
function lowerSwitch(parsed: Parsed, lowering: Lowering): Node {
  const statements: Node[] = [];
  const fallback: Node[] = [];
  let test: Node | undefined;
  for (const clause of partsOf(parsed.childForFieldName('body'))) {
    const body = clause.childrenForFieldName('body').map((statement) => lowering.lower(statement));
    if (clause.type !== 'switch_case') {
      fallback.push(...body);
      continue;
    }
    const [left, right] = [lowering.field(parsed, 'value'), lowering.field(clause, 'value')];
    const matches = lowering.make(clause, { kind: 'binary', operator: '==', left, right });
    test = test ? lowering.make(clause, { kind: 'binary', operator: '||', left: test, right: matches }) : matches;
    if (body.length === 0) continue;
    const yes = lowering.make(clause, { kind: 'block', statements: body });
    statements.push(lowering.make(clause, { kind: 'if', test, yes, no: undefined }));
    test = undefined;
  }
  return lowering.make(parsed, { kind: 'switch', statements: [...statements, ...fallback] });
}
