// Reads the JSON Schema that TypeBox's calls build. Their options are keywords as they are.
import { own } from '../../shared/json.ts';
import type { Machine } from '../code/evaluation/machine.ts';
import { dict, guess, isInDoubt, list, text, type Dict, type Unknown, type Value } from '../code/evaluation/values.ts';
import type { Node } from '../code/syntax.ts';

type Keywords = Record<string, Value | undefined>;
type Read = (term: Value) => Dict;

/** These take the options as their only argument. */
const PLAIN_TYPES: Record<string, string> = {
  String: 'string',
  Number: 'number',
  Integer: 'integer',
  Boolean: 'boolean',
  Null: 'null',
};

/** These take them as their second. */
const COMPOSITES: Record<string, (first: Value, at: Node, read: Read) => Keywords | undefined> = {
  Array: (item, at, read) => ({ type: text('array', at), items: read(item) }),
  Literal: (value, at) => ({ const: value, type: 'value' in value ? text(typeof value.value, at) : undefined }),
  Union: (all, at, read) =>
    all.kind === 'list' ? { anyOf: { ...list(all.items.map(read), at), isOpen: isInDoubt(all) } } : undefined,
  Object(shape, at, read) {
    if (shape.kind !== 'dict') return undefined;
    const properties = { ...dict({}, shape.at), isOpen: shape.isOpen, isGuess: shape.isGuess };
    const required = { ...list([], at), isOpen: isInDoubt(shape) };
    for (const [key, { value, at: keyAt = at }] of shape.members) {
      properties.members.set(key, { value: read(value), at: keyAt });
      required.isOpen ||= callOf(value) === undefined;
      if (callOf(value)?.name !== 'Optional') required.items.push(text(key, keyAt));
    }
    return { type: text('object', at), properties, required: required.items.length > 0 ? required : undefined };
  },
};

function callOf(term: Value): { name: string; given: readonly Value[] } | undefined {
  const { of, given } = term as Partial<Unknown>;
  const isTypeBox = of?.kind === 'unknown' && /(?:^|[./])Type\.\w+$|typebox\.\w+$/.test(of.path ?? '');
  return isTypeBox && given ? { name: of.name!, given: given.positional } : undefined;
}

/** Nothing for any other value. */
export function fromTypeBox(machine: Machine, term: Value): Dict | undefined {
  return callOf(term) && schemaOf(machine, term);
}

function schemaOf(machine: Machine, term: Value): Dict {
  machine.spend(1);
  const { at } = term;
  const { name = '', given: [first, second] = [] } = callOf(term) ?? {};
  const read: Read = (inner) => machine.nested(() => schemaOf(machine, inner));
  if (name === 'Optional' && first) return guess(read(first), term.isGuess ?? false);
  const type = own(PLAIN_TYPES, name);
  const [keywords, options] = type
    ? [{ type: text(type, at) }, first]
    : [first && own(COMPOSITES, name)?.(first, at, read), second];
  const schema = dict(keywords ?? {}, at);
  schema.isOpen = !keywords || (options !== undefined && (options.kind !== 'dict' || isInDoubt(options)));
  if (keywords && options?.kind === 'dict') schema.members = new Map([...schema.members, ...options.members]);
  return guess(schema, term.isGuess ?? false);
}
