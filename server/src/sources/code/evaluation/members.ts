// Reading a member of any value, with inheritance.
import { memoize } from '../../../shared/memo.ts';
import type { MemberNode, Node, StringNode } from '../syntax.ts';
import type { Machine } from './machine.ts';
import {
  get,
  given,
  guess,
  isInDoubt,
  scalar,
  text,
  unknown,
  type Class,
  type Text,
  type Unknown,
  type Value,
} from './values.ts';

export function memberOf(machine: Machine, of: Value, key: string, at: Node, access: MemberNode['access']): Value {
  const found = findMember(machine, of, key, at, access) ?? unknownMember(of, key, at);
  return guess(found, of.isGuess ?? false);
}

/** A method of a text or a collection is one too, until it is called. */
export function unknownMember(of: Value, name: string, at: Node): Unknown {
  const { module, path } = of.kind === 'unknown' ? of : { module: undefined, path: undefined };
  return { kind: 'unknown', at, of, name, module, path: path && `${path}.${name}` };
}

function findMember(
  machine: Machine,
  of: Value,
  key: string,
  at: Node,
  access: MemberNode['access'],
): Value | undefined {
  switch (of.kind) {
    case 'unknown':
      return machine.observer.read(of, key);
    case 'module':
      return machine.importFrom(of.at, key, of.specifier);
    case 'dict': {
      const found = access === 'attribute' && !of.type ? undefined : of.members.get(key)?.value;
      if (found?.kind === 'function' && found.at.role === 'getter') return machine.call(found, given([], at), at);
      if (found || of.type)
        return found ?? (key === '__class__' ? of.type : inherited(machine, lineOf(of.type!), key, of, at));
      return of.isOpen || access !== 'either' ? undefined : scalar(undefined, at);
    }
    case 'class':
      return inherited(machine, lineOf(of), key, of, at) ?? builtInMember(of, key, at);
    case 'super':
      return inherited(machine, lineOf(of.owner).slice(1), key, of.self, at);
    case 'function':
      return of.attributes?.get(key) ?? builtInMember(of, key, at);
    case 'list': {
      const item = /^-?\d+$/.test(key) ? of.items.at(Number(key)) : undefined;
      const found = key === 'length' ? { ...scalar(of.items.length, at), isLength: true } : item;
      return found && guess(found, isInDoubt(of));
    }
    default:
      if (key === 'length' && of.kind === 'text') return scalar(of.value.length, at);
      // A member of a Python enum stands for its value.
      if (key === 'value' && access === 'attribute') return of;
      return of.kind === 'scalar' && of.value === undefined ? of : undefined;
  }
}

function builtInMember(
  { at: node }: Extract<Value, { kind: 'class' | 'function' }>,
  key: string,
  at: Node,
): Value | undefined {
  if (key === '__doc__') return node.docstring ? literalText(node.docstring) : scalar(null, at);
  if (key !== '__name__' || !node.name) return undefined;
  return typeof node.name === 'string' ? text(node.name, node) : literalText(node.name);
}

/** For a string that has nothing to evaluate in it. */
export function literalText(literal: StringNode): Text {
  const tail = literal.quote === '' ? undefined : { literal };
  return { kind: 'text', value: literal.parts[0] as string, at: literal, tail, isGuess: literal.isBroken };
}

/** A class and its ancestors in the project, nearest first. One that several inherit from comes after them all. */
export const lineOf: (type: Class) => Class[] = memoize((type) => {
  const ancestors = type.bases.flatMap((base) => (base.kind === 'class' ? lineOf(base) : []));
  return [type, ...[...new Set(ancestors.toReversed())].reverse()];
});

/** The names of the classes outside the project that it inherits from. */
export function outsideBasesOf(type: Class): string[] {
  const nameOf = (base: Value | undefined): string | undefined =>
    base?.kind === 'unknown' ? (base.name ?? nameOf(base.of)) : undefined;
  return lineOf(type).flatMap(({ bases }) => bases.flatMap((base) => nameOf(base) ?? []));
}

/** What a field that is declared as `Field(default=…)` holds, unless the environment can set it. */
function defaultOf(field: Value | undefined, type: Class): Value | undefined {
  const isField = field?.kind === 'unknown' && field.of?.kind === 'unknown' && /^[Ff]ield$/.test(field.of.name ?? '');
  const value = isField ? (field.given?.positional[0] ?? get(field.given?.named, 'default')) : undefined;
  return value && guess(value, outsideBasesOf(type).includes('BaseSettings'));
}

function inherited(machine: Machine, line: readonly Class[], key: string, self: Value, at: Node): Value | undefined {
  const owner = line.find(({ statics }) => statics.variables.get(key)?.value);
  const found = owner?.statics.variables.get(key)!.value;
  if (found?.kind !== 'function') return defaultOf(found, line[0]!) ?? found;
  const { role, takesSelf } = found.at;
  if (role === 'static' || (takesSelf && self.kind === 'class' && role !== 'class method')) return found;
  const receiver = role === 'class method' && self.kind === 'dict' ? (self.type ?? unknown(at)) : self;
  const method = { ...found, bound: { self: receiver, owner: owner! } };
  return role === 'getter' ? machine.call(method, given([], at), at) : method;
}
