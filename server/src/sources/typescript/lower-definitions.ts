// Functions, classes, enums, imports and exports.
import { forEach, partsOf, type Lowering, type LoweringRules, type Parsed } from '../code/lowering.ts';
import type { FunctionNode, Node, Parameter } from '../code/syntax.ts';

export const DEFINITIONS: LoweringRules = {
  ...forEach('arrow_function function_expression generator_function', lowerFunction),
  ...forEach('function_declaration generator_function_declaration', (parsed, lowering) =>
    named(parsed, lowerFunction(parsed, lowering), lowering),
  ),
  method_definition: (parsed, lowering) =>
    lowering.make(parsed, {
      kind: 'pair',
      key: lowering.field(parsed, 'name'),
      value: lowerFunction(parsed, lowering),
    }),
  class: lowerClass,
  ...forEach('class_declaration abstract_class_declaration', (parsed, lowering) =>
    named(parsed, lowerClass(parsed, lowering), lowering),
  ),
  enum_declaration: (parsed, lowering) => named(parsed, lowerEnum(parsed, lowering), lowering),
  import_statement: lowerImport,
  export_statement: lowerExport,
  ...forEach(
    'type_alias_declaration interface_declaration ambient_declaration function_signature jsx_element jsx_self_closing_element',
    (parsed, lowering) => lowering.other(parsed, []),
  ),
};

function named(parsed: Parsed, value: Node, lowering: Lowering): Node {
  return lowering.declare(parsed, lowering.textOf(parsed.childForFieldName('name')), value);
}

function hasKeyword(parsed: Parsed, keyword: string): boolean {
  return parsed.children.some(({ type }) => type === keyword);
}

function lowerFunction(parsed: Parsed, lowering: Lowering): FunctionNode {
  const only = parsed.childForFieldName('parameter');
  const parameters = only
    ? [{ target: lowering.name(only) }]
    : partsOf(parsed.childForFieldName('parameters')).map((parameter) => lowerParameter(parameter, lowering));
  const body = parsed.childForFieldName('body');
  const statements =
    body?.type === 'statement_block'
      ? undefined
      : [lowering.make(body ?? parsed, { kind: 'return', value: lowering.field(parsed, 'body') })];
  return lowering.make(parsed, {
    kind: 'function',
    name: undefined,
    parameters,
    body: { start: (body ?? parsed).startIndex, end: (body ?? parsed).endIndex, ...(statements && { statements }) },
    isAsync: hasKeyword(parsed, 'async'),
    isGenerator: hasKeyword(parsed, '*'),
    role: hasKeyword(parsed, 'get') ? 'getter' : undefined,
  });
}

function lowerParameter(parsed: Parsed, lowering: Lowering): Parameter {
  const target = lowering.field(parsed, 'pattern');
  return target.kind === 'spread'
    ? { target: target.value, rest: 'positional' }
    : { target, fallback: lowering.optional(parsed, 'value') };
}

function lowerClass(parsed: Parsed, lowering: Lowering): Node {
  const heritage = partsOf(parsed).find(({ type }) => type === 'class_heritage');
  const base = partsOf(heritage).find(({ type }) => type === 'extends_clause');
  const body: Node[] = [];
  const fields: Node[] = [];
  const setOnThis = (at: Parsed, name: string, value: Node): void => {
    const key = lowering.word(at, name);
    const target = lowering.make(at, { kind: 'member', of: lowering.name(at, 'this'), key, access: 'either' });
    fields.push(lowering.make(at, { kind: 'assign', target, value, declares: false }));
  };
  for (const member of partsOf(parsed.childForFieldName('body'))) {
    const name = lowering.textOf(member.childForFieldName('name'));
    const value = member.type === 'public_field_definition' && lowering.optional(member, 'value');
    if (member.type === 'method_definition') body.push(named(member, lowerMethod(member, name, lowering), lowering));
    else if (value && hasKeyword(member, 'static')) body.push(named(member, value, lowering));
    else if (value) setOnThis(member, name, value);
    else if (member.type === 'decorator' || member.isError) body.push(lowering.lower(member));
  }
  const name = lowering.textOf(parsed.childForFieldName('name'));
  return lowering.make(parsed, {
    kind: 'class',
    name,
    bases: base ? [lowering.field(base, 'value')] : [],
    body,
    fields,
  });
}

/** A constructor's parameter with a modifier, as in `private name: string`, also sets a field. */
function lowerMethod(parsed: Parsed, name: string, lowering: Lowering): FunctionNode {
  const method = lowerFunction(parsed, lowering);
  for (const [index, written] of partsOf(
    name === 'constructor' ? parsed.childForFieldName('parameters') : null,
  ).entries())
    if (hasKeyword(written, 'accessibility_modifier') || hasKeyword(written, 'readonly'))
      method.parameters[index]!.setsField = true;
  return method;
}

function lowerEnum(parsed: Parsed, lowering: Lowering): Node {
  let next = 0;
  const items = partsOf(parsed.childForFieldName('body')).map((member) => {
    const value = lowering.optional(member, 'value') ?? lowering.make(member, { kind: 'constant', value: next });
    if (value.kind === 'constant') next = Number(value.value) + 1;
    return lowering.make(member, {
      kind: 'pair',
      key: lowering.optional(member, 'name') ?? lowering.lower(member),
      value,
    });
  });
  return lowering.make(parsed.childForFieldName('body') ?? parsed, { kind: 'object', items });
}

function moduleOf(parsed: Parsed, lowering: Lowering): string {
  return lowering.textOf(parsed.childForFieldName('source')).slice(1, -1);
}

/** The name at the other end and the name here, for each `a as b` below a node. */
function specifiersIn(parsed: Parsed, type: string, lowering: Lowering): [string, string][] {
  return parsed.descendantsOfType(type).map((specifier) => {
    const name = lowering.textOf(specifier.childForFieldName('name'));
    return [name, lowering.textOf(specifier.childForFieldName('alias')) || name];
  });
}

function lowerImport(parsed: Parsed, lowering: Lowering): Node {
  const module = moduleOf(parsed, lowering);
  const bind = (name: string | undefined, alias: string): Node =>
    lowering.declare(parsed, alias, lowering.make(parsed, { kind: 'import', module, name }));
  const statements = partsOf(partsOf(parsed).find(({ type }) => type === 'import_clause')).flatMap((part) => {
    if (part.type === 'identifier') return bind('default', lowering.textOf(part));
    if (part.type === 'namespace_import') return bind(undefined, lowering.textOf(partsOf(part)[0]));
    return specifiersIn(part, 'import_specifier', lowering).map(([name, alias]) => bind(name, alias));
  });
  return lowering.make(parsed, { kind: 'block', statements });
}

/** Every name at the top of a module can be imported, so only an export under another name needs a statement. */
function lowerExport(parsed: Parsed, lowering: Lowering): Node {
  const block = (statements: Node[]): Node => lowering.make(parsed, { kind: 'block', statements });
  const declaration = parsed.childForFieldName('declaration');
  if (declaration) {
    const lowered = lowering.lower(declaration);
    const name = hasKeyword(parsed, 'default') && declaration.childForFieldName('name');
    return block(name ? [lowered, lowering.declare(parsed, 'default', lowering.name(name))] : [lowered]);
  }
  const value = lowering.optional(parsed, 'value');
  if (value) return lowering.declare(parsed, 'default', value);

  const module = moduleOf(parsed, lowering);
  const from = (name: string | undefined): Node => lowering.make(parsed, { kind: 'import', module, name });
  const namespace = partsOf(parsed).find(({ type }) => type === 'namespace_export');
  if (namespace) return lowering.declare(parsed, lowering.textOf(partsOf(namespace)[0]), from(undefined));
  if (hasKeyword(parsed, '*')) return from('*');
  return block(
    specifiersIn(parsed, 'export_specifier', lowering)
      .filter(([name, alias]) => module !== '' || name !== alias)
      .map(([name, alias]) => lowering.declare(parsed, alias, module ? from(name) : lowering.name(parsed, name))),
  );
}
