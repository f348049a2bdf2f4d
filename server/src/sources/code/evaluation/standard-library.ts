// The functions of both languages, and of a few small packages, that definitions are commonly built with.
import { own } from '../../../shared/json.ts';
import type { Node } from '../syntax.ts';
import { entriesOf, fromPairs, indicesBetween, itemsOf, sureKey } from './collections.ts';
import { copyMembers, truthOf } from './doubt.ts';
import type { Machine } from './machine.ts';
import { lineOf, memberOf } from './members.ts';
import { replacePattern } from './patterns.ts';
import { asText, cleanDoc, dedent, respaced } from './texts.ts';
import { dict, guess, keyOf, list, scalar, type Arguments, type Value } from './values.ts';

type Builtin = (first: Value | undefined, given: Arguments, at: Node, machine: Machine) => Value | undefined;

function alias(paths: string, builtin: Builtin): Record<string, Builtin> {
  return Object.fromEntries(paths.split(' ').map((path) => [path, builtin]));
}

function spacing(change: (value: string) => string): Builtin {
  return (first) => (first?.kind === 'text' ? respaced(first, change(first.value)) : undefined);
}

const KINDS_OF_TYPES: Record<string, Value['kind']> = { str: 'text', list: 'list', dict: 'dict' };

const makeDict: Builtin = (first, { named }, at, machine) => {
  const made = first ? fromPairs(machine, first, at) : { ...dict({}, at, machine.branch), literal: named.literal };
  copyMembers(machine, made, named);
  machine.observer.made(made);
  return made;
};

/** A copy that the current branch may change. */
export function deepCopy(machine: Machine, value: Value): Value {
  machine.spend(1);
  const { branch } = machine;
  if (value.kind === 'list')
    return { ...value, branch, items: value.items.map((item) => machine.nested(() => deepCopy(machine, item))) };
  if (value.kind !== 'dict') return value;
  const members = [...value.members].map(
    ([key, member]) => [key, { ...member, value: machine.nested(() => deepCopy(machine, member.value)) }] as const,
  );
  return { ...value, branch, members: new Map(members) };
}

export const STANDARD_LIBRARY: Record<string, Builtin> = {
  ...alias('Object.freeze Promise.resolve Promise.all types.MappingProxyType', (first) => first),
  'typing.cast': (_first, { positional }) => positional[1],
  ...alias('structuredClone copy.deepcopy', (first, _given, _at, machine) => first && deepCopy(machine, first)),
  ...alias('dict Map', makeDict),
  'Object.fromEntries': makeDict,
  'Object.keys': (first, _given, at, machine) => entriesOf(machine, first, 'keys', at),
  'Object.values': (first, _given, at, machine) => entriesOf(machine, first, 'values', at),
  'Object.entries': (first, _given, at, machine) => entriesOf(machine, first, 'pairs', at),
  'Object.assign'(first, { positional }, _at, machine) {
    if (first?.kind !== 'dict') return undefined;
    for (const source of positional.slice(1)) copyMembers(machine, first, source);
    machine.observer.made(first);
    return first;
  },
  ...alias('list tuple set frozenset Set Array.from', (first, { positional }, at, machine) =>
    first ? guess(itemsOf(machine, first, at), positional.length > 1) : list([], at, machine.branch),
  ),
  sorted(first, { named }, at, machine) {
    const sorted = itemsOf(machine, first, at);
    const isPlain = named.members.size === 0 && sorted.items.every(({ kind }) => kind === 'text');
    if (isPlain) sorted.items.sort((a, b) => (keyOf(a)! < keyOf(b)! ? -1 : 1));
    return guess(sorted, !isPlain);
  },
  enumerate(first, _given, at, machine) {
    const all = itemsOf(machine, first, at);
    return { ...all, items: all.items.map((item, index) => list([scalar(index, at), item], at)) };
  },
  range(first, { positional: [, end, step] }, at, machine) {
    if (!first || step) return undefined;
    return indicesBetween(machine, end ? first : scalar(0, at), end ?? first, at);
  },
  len: (first, _given, at, machine) =>
    first?.kind === 'list' || first?.kind === 'text' ? memberOf(machine, first, 'length', at, 'either') : undefined,
  'Array.isArray': (first, _given, at) =>
    first && first.kind !== 'unknown' ? guess(scalar(first.kind === 'list', at), first.isGuess ?? false) : undefined,
  isinstance(first, { positional: [, type] }, at) {
    if (type?.kind === 'class' && first?.kind === 'dict')
      return guess(scalar(first.type !== undefined && lineOf(first.type).includes(type), at), first.isGuess ?? false);
    const kind = type?.kind === 'unknown' ? own(KINDS_OF_TYPES, type.path ?? '') : undefined;
    if (!kind || !first || first.kind === 'unknown' || (first.kind === 'dict' && first.type)) return undefined;
    return guess(scalar(first.kind === kind, at), first.isGuess ?? false);
  },
  'functools.partial': (first, preset) =>
    first?.kind === 'function' && !first.preset
      ? { ...first, preset: { ...preset, positional: preset.positional.slice(1) } }
      : undefined,
  ...alias('str String', (first, _given, _at, machine) => first && asText(machine, first)),
  ...alias('bool Boolean', (first, _given, at, machine) => {
    const truth = first && truthOf(machine, first);
    return truth && guess(scalar(truth.isLikely, at), !truth.isSure);
  }),
  getattr: (first, { positional: [, key] }, at, machine) =>
    first && sureKey(key) !== undefined ? memberOf(machine, first, sureKey(key)!, at, 'attribute') : undefined,
  ...alias('typing.get_type_hints typing_extensions.get_type_hints', (first, _given, at, machine) => {
    if (first?.kind !== 'function') return undefined;
    const hints = first.at.parameters.flatMap(({ target, annotation }): [string, Value][] =>
      target.kind === 'name' && annotation ? [[target.name, machine.evaluate(annotation, first.scope)]] : [],
    );
    // The hint of the result is not kept.
    return guess({ ...dict(Object.fromEntries(hints), at, machine.branch), isOpen: true }, first.isGuess ?? false);
  }),
  ...alias('os.getenv os.environ.get', (_first, { positional: [, fallback] }) => fallback && guess(fallback)),

  're.sub'(pattern, { positional: [, fresh, subject, more], named }, at, machine) {
    if (subject?.kind !== 'text' || fresh?.kind !== 'text' || more || named.members.size > 0) return undefined;
    const value = fresh.value.replaceAll('$', '$$$$').replace(/\\(?=\d)/g, '$$');
    return value.includes('\\') ? undefined : replacePattern(machine, subject, pattern, { ...fresh, value }, at);
  },
  'textwrap.dedent': spacing(dedent),
  ...alias(
    'inspect.cleandoc dedent ts-dedent ts-dedent.dedent outdent outdent.outdent common-tags.stripIndent',
    spacing(cleanDoc),
  ),
  'common-tags.stripIndents': spacing((value) => value.replace(/^[ \t]+/gm, '').trim()),
  'common-tags.oneLine': spacing((value) => value.replace(/\s+/g, ' ').trim()),
  'inspect.getdoc'(first, _given, at, machine) {
    const doc = first && memberOf(machine, first, '__doc__', at, 'attribute');
    return doc?.kind === 'text' ? respaced(doc, cleanDoc(doc.value)) : doc;
  },
};
