// Going through lists and dictionaries, and their methods in both languages.
import type { Node } from '../syntax.ts';
import { admitChange, copyMembers, removeMember, setMember, truthOf } from './doubt.ts';
import type { Machine } from './machine.ts';
import { join } from './texts.ts';
import {
  dict,
  given,
  guess,
  isInDoubt,
  keyOf,
  list,
  scalar,
  text,
  unknown,
  type Arguments,
  type Dict,
  type List,
  type Value,
} from './values.ts';

/** A new list of what a loop over the value would meet. */
export function itemsOf(machine: Machine, value: Value | undefined, at: Node): List {
  const made = list([], at, machine.branch);
  if (value?.kind === 'list') made.items = [...value.items];
  else if (value?.kind === 'dict' && !value.type) return entriesOf(machine, value, 'keys', at);
  else if (value?.kind === 'text' && !value.isGuess)
    return itemsOf(
      machine,
      list(
        Array.from(value.value, (character) => text(character, at)),
        at,
      ),
      at,
    );
  // Only an enum is a class that can be looped over.
  else if (value?.kind === 'class') made.items = enumMembersOf(value);
  made.isOpen = value?.kind === 'list' ? isInDoubt(value) : value?.kind !== 'class';
  machine.spend(made.items.length);
  return made;
}

/** Only up to the length of a list, since loops over other numbers may take millions of turns. */
export function indicesBetween(machine: Machine, start: Value, end: Value, at: Node): Value {
  const first = Number(sureKey(start));
  if (!Number.isInteger(first) || first < 0 || end.kind !== 'scalar' || !end.isLength) return unknown(at);
  const items = Array.from({ length: Number(end.value) - first }, (_, offset) => scalar(first + offset, at));
  machine.spend(items.length);
  return { ...list(items, at, machine.branch), isOpen: end.isGuess === true };
}

export function enumMembersOf({ statics }: Extract<Value, { kind: 'class' }>): Value[] {
  return [...statics.variables].flatMap(([name, { value }]) =>
    !value || value.kind === 'function' || name.startsWith('_') ? [] : value,
  );
}

export function entriesOf(machine: Machine, of: Value | undefined, part: 'keys' | 'values' | 'pairs', at: Node): List {
  const members = of?.kind === 'dict' ? [...of.members] : [];
  machine.spend(members.length);
  const items = members.map(([key, member]) => {
    if (part === 'values') return member.value;
    const written = member.at?.kind === 'string' && member.at.quote !== '' ? { literal: member.at } : undefined;
    const name = { ...text(key, member.at ?? at), tail: written };
    return part === 'keys' ? name : list([name, member.value], at);
  });
  return { ...list(items, at, machine.branch), isOpen: of?.kind !== 'dict' || isInDoubt(of) };
}

export function fromPairs(machine: Machine, pairs: Value, at: Node): Dict {
  const made = dict({}, at, machine.branch);
  if (pairs.kind === 'dict') copyMembers(machine, made, pairs);
  else made.isOpen = pairs.kind !== 'list' || isInDoubt(pairs);
  for (const pair of pairs.kind === 'list' ? pairs.items : []) {
    const [key, value = unknown(at)] = pair.kind === 'list' ? pair.items : [];
    setMember(machine, made, sureKey(key), { value, at: key?.at });
  }
  return made;
}

export function sureKey(key: Value | undefined): string | undefined {
  return key?.isGuess ? undefined : keyOf(key);
}

export function addItems(machine: Machine, target: List, added: List, index = target.items.length): void {
  if (!admitChange(machine, target)) return;
  machine.spend(added.items.length);
  if (index === target.items.length) for (const item of added.items) target.items.push(item);
  else target.items = [...target.items.slice(0, index), ...added.items, ...target.items.slice(index)];
  target.isOpen ||= added.isOpen;
}

export function contains(holder: Value, sought: Value | undefined, at: Node): Value {
  const key = sought?.kind === 'text' || sought?.kind === 'scalar' ? keyOf(sought) : undefined;
  if (holder.kind === 'text' && sought?.kind === 'text')
    return guess(scalar(holder.value.includes(sought.value), at), Boolean(holder.isGuess || sought.isGuess));
  if (key === undefined || (holder.kind !== 'list' && holder.kind !== 'dict')) return unknown(at);
  const isFound = holder.kind === 'dict' ? holder.members.has(key) : holder.items.some((item) => keyOf(item) === key);
  const mayBeHidden = holder.kind === 'list' && holder.items.some((item) => sureKey(item) === undefined);
  const isSure = !sought!.isGuess && !holder.isGuess && (isFound || !(holder.isOpen || mayBeHidden));
  return guess(scalar(isFound, at), !isSure);
}

type Method<Self> = (self: Self, given: Arguments, at: Node, machine: Machine) => Value | void;

const map: Method<List> = (self, { positional: [callback = unknown(self.at)] }, at, machine) => {
  const items = [...self.items].map((item, index) => machine.call(callback, given([item, scalar(index, at)], at), at));
  return { ...list(items, at, machine.branch), isOpen: isInDoubt(self) };
};

const append: Method<List> = (self, { positional, isOpen }, at, machine) =>
  addItems(machine, self, { ...list(positional, at), isOpen });

const copy: Method<List> = (self, _given, at, machine) => itemsOf(machine, self, at);

/** Which items remain, or in which order, is not followed. */
const disturb: Method<List> = (self, _given, _at, machine) => {
  admitChange(machine, self);
  self.isOpen = true;
};

export const LIST_METHODS: Record<string, Method<List>> = {
  map,
  forEach: map,
  flatMap: (self, given, at, machine) => flatten(machine, map(self, given, at, machine) as List, at),
  flat: (self, _given, at, machine) => flatten(machine, self, at),
  concat: (self, { positional }, at, machine) => flatten(machine, list([self, ...positional], at), at),
  filter(self, given, at, machine) {
    const verdicts = (map(self, given, at, machine) as List).items.map((verdict) => truthOf(machine, verdict));
    const kept = self.items.filter((_item, index) => verdicts[index]?.isLikely || !verdicts[index]?.isSure);
    return { ...list(kept, at, machine.branch), isOpen: isInDoubt(self) || verdicts.some(({ isSure }) => !isSure) };
  },
  find(self, given, at, machine) {
    const kept = LIST_METHODS.filter!(self, given, at, machine) as List;
    // Of items that may each be the one, none is likelier than the rest.
    return kept.isOpen ? undefined : (kept.items[0] ?? scalar(undefined, at));
  },
  some(self, given, at, machine) {
    const kept = LIST_METHODS.filter!(self, given, at, machine) as List;
    return kept.isOpen ? undefined : scalar(kept.items.length > 0, at);
  },
  reduce(self, { positional: [callback, initial] }, at, machine) {
    if (!callback || !initial) return undefined;
    const step = (sum: Value, item: Value): Value => machine.call(callback, given([sum, item], at), at);
    return guess([...self.items].reduce(step, initial), isInDoubt(self));
  },
  join: (self, { positional: [separator] }, at, machine) => join(machine, self, separator ?? text(',', at), at),
  includes: (self, { positional }, at) => contains(self, positional[0], at),
  has: (self, { positional }, at) => contains(self, positional[0], at),
  copy,
  values: copy,
  slice(self, { positional }, at, machine) {
    const all = itemsOf(machine, self, at);
    const bounds = positional.map((bound) => Number(sureKey(bound)));
    return bounds.some(Number.isNaN) ? guess(all) : { ...all, items: all.items.slice(...bounds) };
  },
  sort: (self) => guess(self),
  push: append,
  append,
  add: append,
  unshift: (self, { positional }, at, machine) => addItems(machine, self, list(positional, at), 0),
  extend: (self, { positional }, at, machine) => addItems(machine, self, itemsOf(machine, positional[0], at)),
  insert(self, { positional: [index, item] }, at, machine) {
    const place = Number(sureKey(index));
    addItems(machine, self, { ...list(item ? [item] : [], at), isOpen: Number.isNaN(place) }, place || 0);
  },
  pop: disturb,
  shift: disturb,
  splice: disturb,
  remove: disturb,
  clear: disturb,
};

function flatten(machine: Machine, nested: List, at: Node): List {
  const flat = { ...list([], at, machine.branch), isOpen: isInDoubt(nested) };
  for (const item of nested.items)
    addItems(
      machine,
      flat,
      item.kind === 'list' || item.kind === 'unknown' ? itemsOf(machine, item, at) : list([item], at),
    );
  return flat;
}

const lookUp: Method<Dict> = (self, { positional: [key, fallback] }, at, machine) => {
  if (keyOf(key) === undefined) return undefined;
  const found = self.members.get(keyOf(key)!)?.value;
  const isSure = !key!.isGuess && !self.isGuess && (found !== undefined || !self.isOpen);
  return guess(found ?? fallback ?? scalar(machine.nothing, at), !isSure);
};

const take: Method<Dict> = (self, given, at, machine) => {
  const found = lookUp(self, given, at, machine);
  removeMember(machine, self, sureKey(given.positional[0]));
  return found;
};

/** Of Python's `dict`, and of JavaScript's `Map`. */
export const DICT_METHODS: Record<string, Method<Dict>> = {
  get: lookUp,
  has: (self, { positional }, at) => contains(self, positional[0], at),
  keys: (self, _given, at, machine) => entriesOf(machine, self, 'keys', at),
  values: (self, _given, at, machine) => entriesOf(machine, self, 'values', at),
  items: (self, _given, at, machine) => entriesOf(machine, self, 'pairs', at),
  entries: (self, _given, at, machine) => entriesOf(machine, self, 'pairs', at),
  copy: (self, _given, at, machine) => fromPairs(machine, self, at),
  pop: take,
  delete: take,
  set: (self, { positional: [key, value = unknown(self.at)] }, _at, machine) =>
    setMember(machine, self, sureKey(key), { value, at: key?.at }),
  setdefault(self, { positional: [key, value = unknown(self.at)] }, _at, machine) {
    if (!self.members.has(keyOf(key) ?? '')) setMember(machine, self, sureKey(key), { value, at: key?.at });
    return self.members.get(keyOf(key) ?? '')?.value;
  },
  update(self, { positional, named }, _at, machine) {
    for (const source of [...positional, named]) copyMembers(machine, self, source);
  },
};
