// Functions, classes and imports.
import { own } from '../../shared/json.ts';
import { partsOf, type Lowering, type LoweringRules, type Parsed } from '../code/lowering.ts';
import { textOf, type FunctionNode, type Node, type Parameter, type StringNode } from '../code/syntax.ts';
import { lowerString } from './lower-strings.ts';

const ROLES: Record<string, FunctionNode['role']> = {
  property: 'getter',
  cached_property: 'getter',
  staticmethod: 'static',
  classmethod: 'class method',
};

export const DEFINITIONS: LoweringRules = {
  function_definition: (parsed, lowering) => named(parsed, lowerFunction(parsed, lowering), lowering),
  class_definition: (parsed, lowering) => named(parsed, lowerClass(parsed, lowering), lowering),
  lambda(parsed, lowering) {
    const node = lowerFunction(parsed, lowering);
    node.body.statements = [lowering.make(parsed, { kind: 'return', value: lowering.field(parsed, 'body') })];
    return node;
  },
  decorated_definition: lowerDecorated,
  import_statement: (parsed, lowering) =>
    lowerImports(parsed, lowering, (path, alias) => {
      const module = alias ? path : path.split('.')[0]!;
      return lowering.declare(
        parsed,
        alias || module,
        lowering.make(parsed, { kind: 'import', module, name: undefined }),
      );
    }),
  import_from_statement(parsed, lowering) {
    const module = lowering.textOf(parsed.childForFieldName('module_name'));
    const from = (name: string): Node => lowering.make(parsed, { kind: 'import', module, name });
    if (partsOf(parsed).some(({ type }) => type === 'wildcard_import')) return from('*');
    return lowerImports(parsed, lowering, (name, alias) => lowering.declare(parsed, alias || name, from(name)));
  },
};

function named(parsed: Parsed, value: Node, lowering: Lowering): Node {
  return lowering.declare(parsed, lowering.textOf(parsed.childForFieldName('name')), value);
}

function lowerImports(parsed: Parsed, lowering: Lowering, bind: (name: string, alias: string) => Node): Node {
  const statements = parsed
    .childrenForFieldName('name')
    .map((part) =>
      bind(lowering.textOf(part.childForFieldName('name') ?? part), lowering.textOf(part.childForFieldName('alias'))),
    );
  return lowering.make(parsed, { kind: 'block', statements });
}

function lowerDecorated(parsed: Parsed, lowering: Lowering): Node {
  const definition = parsed.childForFieldName('definition')!;
  const value = (definition.type === 'class_definition' ? lowerClass : lowerFunction)(definition, lowering);
  const decorators = partsOf(parsed)
    .filter(({ type }) => type === 'decorator')
    .map((decorator) => lowering.first(decorator));
  for (const decorator of decorators)
    if (value.kind === 'function' && decorator.kind === 'name') value.role ??= own(ROLES, decorator.name);
  if (value.kind === 'function') value.isAbstract = decorators.some((each) => /\babstractmethod$/.test(textOf(each)));
  const name = lowering.textOf(definition.childForFieldName('name'));
  return lowering.declare(parsed, name, lowering.make(parsed, { kind: 'decorated', decorators, value }));
}

function lowerFunction(parsed: Parsed, lowering: Lowering): FunctionNode {
  const name = parsed.childForFieldName('name');
  const body = parsed.childForFieldName('body') ?? parsed;
  const written = parsed.childForFieldName('parameters');
  const node = lowering.makeChecked(parsed, {
    kind: 'function',
    name: name ? lowering.word(name) : undefined,
    parameters: partsOf(written)
      .filter(({ type }) => !type.endsWith('_separator'))
      .map((parameter) => lowerParameter(parameter, lowering)),
    body: { start: body.startIndex, end: body.endIndex },
    docstring: docstringIn(body, lowering),
    isAsync: parsed.firstChild?.type === 'async',
    isGenerator: lowering.textOf(body).includes('yield') && holdsOwnYield(parsed),
    takesSelf: true,
  });
  if (written?.hasError) node.isBroken = true;
  return node;
}

/** One in an inner function does not count. */
function holdsOwnYield(definition: Parsed): boolean {
  return definition.descendantsOfType('yield').some((found) => {
    let owner = found.parent;
    while (owner && owner.type !== 'function_definition' && owner.type !== 'lambda') owner = owner.parent;
    return owner?.id === definition.id;
  });
}

function lowerParameter(parsed: Parsed, lowering: Lowering): Parameter {
  const written =
    parsed.childForFieldName('name') ?? (parsed.type === 'typed_parameter' ? partsOf(parsed)[0]! : parsed);
  const [, stars, name] = /^(\**)([^]*)/.exec(lowering.textOf(written))!;
  return {
    target: lowering.name(written, name),
    fallback: lowering.optional(parsed, 'value'),
    annotation: lowering.optional(parsed, 'type'),
    rest: stars === '*' ? 'positional' : stars === '**' ? 'named' : undefined,
  };
}

function lowerClass(parsed: Parsed, lowering: Lowering): Node {
  const body = parsed.childForFieldName('body') ?? parsed.lastChild!;
  return lowering.make(parsed, {
    kind: 'class',
    name: lowering.textOf(parsed.childForFieldName('name')),
    bases: partsOf(parsed.childForFieldName('superclasses'))
      .filter(({ type }) => type !== 'keyword_argument')
      .map((base) => lowering.lower(base)),
    body: lowering.children(body),
    fields: [],
    docstring: docstringIn(body, lowering),
  });
}

/** An f-string in that place is no docstring. */
function docstringIn(body: Parsed, lowering: Lowering): StringNode | undefined {
  const [first] = partsOf(body);
  let literal = first?.type === 'expression_statement' ? first.firstNamedChild : first;
  while (literal?.type === 'parenthesized_expression') [literal] = partsOf(literal);
  if (literal?.type !== 'string' && literal?.type !== 'concatenated_string') return undefined;
  const row = literal.type === 'string' ? [literal] : partsOf(literal).filter(({ type }) => type === 'string');
  const pieces = row.map((piece) => lowerString(piece, lowering));
  if (pieces.some(({ prefix }) => /f/i.test(prefix))) return undefined;
  if (literal.type === 'string') return pieces[0];
  const joined = pieces.map(({ parts }) => parts[0] as string).join('');
  return { ...lowering.word(literal, joined), isBroken: !lowering.isSound(literal) };
}
