import { own } from '../../shared/json.ts';
import { forEach, partsOf, type Lowering, type LoweringRules, type Parsed } from '../code/lowering.ts';
import type { Container, Node } from '../code/syntax.ts';
import { lowerString } from './lower-strings.ts';

const OPERATORS: Record<string, string> = { and: '&&', or: '||', is: '==', 'is not': '!=' };

export const EXPRESSIONS: LoweringRules = {
  identifier: (parsed, lowering) => lowering.name(parsed),
  ellipsis: (parsed, lowering) => lowering.name(parsed, 'Ellipsis'),
  string: lowerString,
  concatenated_string: (parsed, lowering) =>
    lowering.makeChecked(parsed, { kind: 'string', parts: lowering.children(parsed), quote: '', prefix: '' }),
  ...forEach('true false', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'constant', value: parsed.type === 'true' }),
  ),
  none: (parsed, lowering) => lowering.make(parsed, { kind: 'constant', value: null }),
  ...forEach('integer float', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'constant', value: Number(lowering.textOf(parsed).replaceAll('_', '')) }),
  ),

  ...forEach('list tuple set expression_list pattern_list tuple_pattern list_pattern', (parsed, lowering) =>
    container('list', parsed, lowering),
  ),
  dictionary: (parsed, lowering) => container('object', parsed, lowering),
  pair: (parsed, lowering) => pair(parsed, lowering.field(parsed, 'key'), lowering),
  keyword_argument: (parsed, lowering) => pair(parsed, lowering.word(parsed.childForFieldName('name')!), lowering),
  ...forEach('list_splat list_splat_pattern', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'spread', value: lowering.first(parsed) }),
  ),
  dictionary_splat: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'named spread', value: lowering.first(parsed) }),
  ...forEach('parenthesized_expression await type', (parsed, lowering) =>
    lowering.makeChecked(parsed, { kind: 'group', value: lowering.first(parsed) }),
  ),
  ...forEach('list_comprehension set_comprehension generator_expression dictionary_comprehension', lowerComprehension),

  ...forEach('attribute member_type', (parsed, lowering) => {
    const key = lowering.word(partsOf(parsed).at(-1)!);
    return lowering.make(parsed, { kind: 'member', of: lowering.first(parsed), key, access: 'attribute' });
  }),
  subscript: (parsed, lowering) => slice(parsed, lowering) ?? index(parsed, partsOf(parsed).slice(1), lowering),
  generic_type: (parsed, lowering) => index(parsed, partsOf(partsOf(parsed)[1]), lowering),
  call: lowerCall,

  ...forEach('binary_operator boolean_operator comparison_operator union_type', (parsed, lowering) => {
    const [left, right, more] = lowering.children(parsed);
    if (!left || !right || more) return lowering.other(parsed, []);
    const written = parsed.children.find(({ isNamed }) => !isNamed)?.type ?? '';
    return lowering.makeChecked(parsed, { kind: 'binary', operator: own(OPERATORS, written) ?? written, left, right });
  }),
  not_operator: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'unary', operator: '!', value: lowering.first(parsed) }),
  unary_operator: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'unary', operator: parsed.firstChild!.type, value: lowering.first(parsed) }),
  conditional_expression(parsed, lowering) {
    const [yes, test, no] = lowering.children(parsed);
    return yes && test ? lowering.make(parsed, { kind: 'choice', test, yes, no }) : lowering.other(parsed, []);
  },
  yield: (parsed, lowering) => lowering.yield(parsed, 'from'),
  named_expression: (parsed, lowering) =>
    lowering.declare(parsed, lowering.textOf(parsed.childForFieldName('name')), lowering.field(parsed, 'value')),
};

function container(kind: Container['kind'], parsed: Parsed, lowering: Lowering): Container {
  return lowering.makeChecked(parsed, { kind, items: lowering.children(parsed) });
}

function pair(parsed: Parsed, key: Node, lowering: Lowering): Node {
  return lowering.makeChecked(parsed, { kind: 'pair', key, value: lowering.field(parsed, 'value') });
}

function index(parsed: Parsed, keys: readonly Parsed[], lowering: Lowering): Node {
  const items = keys.map((key) => lowering.lower(key));
  const key = items.length === 1 ? items[0]! : lowering.make(parsed, { kind: 'list', items });
  return lowering.make(parsed, { kind: 'member', of: lowering.first(parsed), key, access: 'index' });
}

/** As a call of JavaScript's `slice`, which has no step. */
function slice(parsed: Parsed, lowering: Lowering): Node | undefined {
  const [, range, more] = partsOf(parsed);
  if (range?.type !== 'slice' || more || range.children.filter(({ type }) => type === ':').length > 1) return undefined;
  const start = range.firstChild!.type === ':' ? [lowering.make(range, { kind: 'constant', value: 0 })] : [];
  const key = lowering.word(range, 'slice');
  return lowering.make(parsed, {
    kind: 'call',
    callee: lowering.make(parsed, { kind: 'member', of: lowering.first(parsed), key, access: 'attribute' }),
    arguments: lowering.make(range, { kind: 'arguments', items: [...start, ...lowering.children(range)] }),
  });
}

function lowerCall(parsed: Parsed, lowering: Lowering): Node {
  const callee = lowering.field(parsed, 'function');
  if (callee.kind === 'name' && callee.name === 'super') return lowering.name(parsed, 'super');
  const written = parsed.childForFieldName('arguments')!;
  const given =
    written.type === 'argument_list'
      ? container('arguments', written, lowering)
      : lowering.make(written, { kind: 'arguments', items: [lowering.lower(written)] });
  return lowering.make(parsed, { kind: 'call', callee, arguments: given });
}

function lowerComprehension(parsed: Parsed, lowering: Lowering): Node {
  const loop = partsOf(parsed)
    .slice(1)
    .reduceRight<Node>(
      (body, clause) =>
        clause.type === 'for_in_clause'
          ? lowering.make(clause, {
              kind: 'for',
              target: lowering.field(clause, 'left'),
              over: lowering.field(clause, 'right'),
              body,
            })
          : lowering.make(clause, { kind: 'if', test: lowering.first(clause), yes: body, no: undefined }),
      lowering.make(parsed, { kind: 'yield', value: lowering.field(parsed, 'body') }),
    );
  const makes = parsed.type === 'dictionary_comprehension' ? 'object' : 'list';
  return lowering.make(parsed, { kind: 'comprehension', makes, loop });
}
