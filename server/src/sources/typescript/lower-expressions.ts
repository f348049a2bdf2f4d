import { own } from '../../shared/json.ts';
import { forEach, partsOf, type Lowering, type LoweringRules, type Parsed } from '../code/lowering.ts';
import type { Container, Node, StringNode } from '../code/syntax.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };
const OPERATORS: Record<string, string> = { '===': '==', '!==': '!=' };

export const EXPRESSIONS: LoweringRules = {
  ...forEach('identifier this super', (parsed, lowering) => lowering.name(parsed)),
  ...forEach('property_identifier private_property_identifier', (parsed, lowering) => lowering.word(parsed)),
  ...forEach('string template_string', lowerString),
  ...forEach('true false', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'constant', value: parsed.type === 'true' }),
  ),
  null: (parsed, lowering) => lowering.make(parsed, { kind: 'constant', value: null }),
  undefined: (parsed, lowering) => lowering.make(parsed, { kind: 'constant', value: undefined }),
  number: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'constant', value: Number(lowering.textOf(parsed).replace(/_|n$/g, '')) }),
  regex: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'unary',
      operator: 'regex',
      value: lowering.word(parsed.childForFieldName('pattern') ?? parsed),
    }),

  ...forEach('array array_pattern', (parsed, lowering) => container('list', parsed, lowering)),
  ...forEach('object object_pattern', (parsed, lowering) => container('object', parsed, lowering)),
  ...forEach('pair pair_pattern', (parsed, lowering) =>
    lowering.makeChecked(parsed, {
      kind: 'pair',
      key: lowering.field(parsed, 'key'),
      value: lowering.field(parsed, 'value'),
    }),
  ),
  ...forEach('shorthand_property_identifier shorthand_property_identifier_pattern', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'pair', key: lowering.word(parsed), value: lowering.name(parsed) }),
  ),
  object_assignment_pattern(parsed, lowering) {
    const left = parsed.childForFieldName('left') ?? parsed;
    const value = lowering.make(parsed, {
      kind: 'default',
      target: lowering.name(left),
      value: lowering.field(parsed, 'right'),
    });
    return lowering.make(parsed, { kind: 'pair', key: lowering.word(left), value });
  },
  assignment_pattern: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'default',
      target: lowering.field(parsed, 'left'),
      value: lowering.field(parsed, 'right'),
    }),
  ...forEach('spread_element rest_pattern', (parsed, lowering) =>
    lowering.make(parsed, { kind: 'spread', value: lowering.first(parsed) }),
  ),
  ...forEach(
    'parenthesized_expression as_expression satisfies_expression non_null_expression await_expression computed_property_name instantiation_expression',
    (parsed, lowering) => lowering.makeChecked(parsed, { kind: 'group', value: lowering.first(parsed) }),
  ),
  yield_expression: (parsed, lowering) => lowering.yield(parsed, '*'),
  type_assertion: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'group', value: lowering.lower(partsOf(parsed).at(-1)!) }),

  member_expression: (parsed, lowering) => member(parsed, 'property', lowering),
  subscript_expression: (parsed, lowering) => member(parsed, 'index', lowering),
  call_expression: (parsed, lowering) => lowerCall(parsed, 'function', lowering),
  new_expression: (parsed, lowering) => lowerCall(parsed, 'constructor', lowering),
  binary_expression: (parsed, lowering) => binary(parsed, operatorOf(parsed), lowering),
  unary_expression: (parsed, lowering) =>
    lowering.make(parsed, { kind: 'unary', operator: operatorOf(parsed), value: lowering.field(parsed, 'argument') }),
  ternary_expression: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'choice',
      test: lowering.field(parsed, 'condition'),
      yes: lowering.field(parsed, 'consequence'),
      no: lowering.field(parsed, 'alternative'),
    }),
  assignment_expression: (parsed, lowering) => assign(parsed, 'left', lowering.field(parsed, 'right'), lowering),
  augmented_assignment_expression: (parsed, lowering) =>
    assign(parsed, 'left', binary(parsed, operatorOf(parsed).slice(0, -1), lowering), lowering),
  update_expression: (parsed, lowering) => assign(parsed, 'argument', lowering.other(parsed, []), lowering),
};

function container(kind: Container['kind'], parsed: Parsed, lowering: Lowering): Container {
  return lowering.makeChecked(parsed, { kind, items: lowering.children(parsed) });
}

function member(parsed: Parsed, keyField: string, lowering: Lowering): Node {
  const [of, key] = [lowering.field(parsed, 'object'), lowering.field(parsed, keyField)];
  return lowering.make(parsed, { kind: 'member', of, key, access: 'either' });
}

function assign(parsed: Parsed, targetField: string, value: Node, lowering: Lowering): Node {
  return lowering.make(parsed, { kind: 'assign', target: lowering.field(parsed, targetField), value, declares: false });
}

function operatorOf(parsed: Parsed): string {
  const operator = parsed.childForFieldName('operator')?.type ?? '';
  return own(OPERATORS, operator) ?? operator;
}

function binary(parsed: Parsed, operator: string, lowering: Lowering): Node {
  const [left, right] = [lowering.field(parsed, 'left'), lowering.field(parsed, 'right')];
  return lowering.makeChecked(parsed, { kind: 'binary', operator, left, right });
}

function lowerCall(parsed: Parsed, calleeField: string, lowering: Lowering): Node {
  let callee = lowering.field(parsed, calleeField);
  const written = parsed.childForFieldName('arguments');
  // A tagged template is taken for a call with the whole string, which is what `dedent` and its like amount to.
  const given =
    written?.type === 'arguments'
      ? container('arguments', written, lowering)
      : lowering.make(written ?? parsed, { kind: 'arguments', items: written ? [lowering.lower(written)] : [] });

  const calleeText = callee.end - callee.start < 8 ? callee.file.text.slice(callee.start, callee.end) : '';
  const [first] = given.items;
  if ((calleeText === 'require' || calleeText === 'import') && first?.kind === 'string' && first.parts.length === 1)
    return lowering.make(parsed, { kind: 'import', module: first.parts[0] as string, name: undefined });
  if (calleeText === 'super')
    callee = lowering.make(parsed, {
      kind: 'member',
      of: callee,
      key: lowering.word(parsed, 'constructor'),
      access: 'either',
    });
  return lowering.make(parsed, { kind: 'call', callee, arguments: given });
}

function lowerString(parsed: Parsed, lowering: Lowering): StringNode {
  const text = lowering.textOf(parsed);
  const quote = text[0]!;
  const parts: StringNode['parts'] = [];
  let from = 1;
  for (const child of quote === '`' && text.includes('${') ? parsed.namedChildren : []) {
    if (child.type !== 'template_substitution') continue;
    parts.push(unescape(text.slice(from, child.startIndex - parsed.startIndex)), lowering.first(child));
    from = child.endIndex - parsed.startIndex;
  }
  parts.push(unescape(text.slice(from, -1)));
  return lowering.makeChecked(parsed, { kind: 'string', parts, quote, prefix: '' });
}

function unescape(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/\\(?:u\{([\da-fA-F]{1,5})\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|([^]))/g, (...groups: string[]) => {
      const [, point, unit, byte, letter] = groups;
      return letter ? (own(ESCAPES, letter) ?? letter) : String.fromCodePoint(parseInt((point ?? unit ?? byte)!, 16));
    });
}
