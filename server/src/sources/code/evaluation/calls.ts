// Calling the project's functions and classes, and whatever lies outside it.
import { own } from '../../../shared/json.ts';
import { memoize } from '../../../shared/memo.ts';
import { textOf, type FunctionNode, type Node } from '../syntax.ts';
import { DICT_METHODS, LIST_METHODS } from './collections.ts';
import { copyMembers, either, isSchemaLike, setMember, tentatively } from './doubt.ts';
import { scopeIn, type Machine } from './machine.ts';
import { lineOf, memberOf, outsideBasesOf } from './members.ts';
import { testPattern } from './patterns.ts';
import { STANDARD_LIBRARY } from './standard-library.ts';
import { TEXT_METHODS } from './texts.ts';
import {
  dict,
  guess,
  list,
  scalar,
  unknown,
  type Arguments,
  type Class,
  type Closure,
  type Dict,
  type Scope,
  type Unknown,
  type Value,
} from './values.ts';
import { assign, declare } from './variables.ts';

const MAX_CALL_DEPTH = 12;
const CHANGES_FIRST_ARGUMENT = /^(?:_|lodash[\w-]*)[./](?:merge|assign|extend|defaults|set)/;

export function call(machine: Machine, callee: Value, given: Arguments, at: Node): Value {
  let result: Value = unknown(at);
  if (callee.kind === 'unknown')
    result = callEach(machine, callee, given, at) ?? callOutside(machine, callee, given, at);
  if (callee.kind === 'class') result = enumMember(callee, given) ?? construct(machine, callee, given, at);
  if (callee.kind === 'function')
    result = callClosure(machine, callee, withPreset(callee, given), at) ?? abandon(given, at);
  return guess(result, callee.isGuess === true && result.kind !== 'unknown');
}

/** Of a table of functions that each give a list, all the items. Handlers, which take arguments, are left alone. */
function callEach(machine: Machine, { oneOf = [] }: Unknown, given: Arguments, at: Node): Value | undefined {
  if (given.positional.length > 0 || given.named.members.size > 0) return undefined;
  const results = oneOf.map((each) => tentatively(machine, false, () => call(machine, each, given, at)).result);
  const items = results.flatMap((result) => (result.kind === 'list' ? result.items : []));
  return items.length > 0 ? { ...list(items, at, machine.branch), isOpen: true } : undefined;
}

/** A member of a Python enum stands for its value. */
function enumMember(type: Class, { positional }: Arguments): Value | undefined {
  return outsideBasesOf(type).some((base) => base.endsWith('Enum')) ? positional[0] : undefined;
}

function withPreset({ preset }: Closure, given: Arguments): Arguments {
  if (!preset) return given;
  const members = new Map([...preset.named.members, ...given.named.members]);
  return {
    positional: [...preset.positional, ...given.positional],
    named: { ...given.named, members, isOpen: preset.named.isOpen || given.named.isOpen },
    isOpen: preset.isOpen || given.isOpen,
  };
}

/** A function that was not followed to its end may have added to what it was given. */
function abandon({ positional }: Arguments, at: Node): Value {
  for (const value of positional) if (value.kind === 'list' || value.kind === 'dict') value.isOpen = true;
  return unknown(at);
}

/**
 * Whether a call whose result is not used can be left out. The other file's own evaluation sees all that it would, and
 * an edit there then need not be followed through every tool of the package.
 */
export function tellsNothingNew(machine: Machine, callee: Value, { positional, named }: Arguments): boolean {
  const isData = (value: Value): boolean => {
    if (value.kind !== 'dict') return value.kind !== 'unknown' && value.kind !== 'scalar';
    return (
      value.type !== undefined ||
      value.members.size === 0 ||
      [...value.members.values()].some((member) => isSchemaLike(member.value)) ||
      ['name', 'description', 'properties'].some((key) => value.members.has(key))
    );
  };
  const values = [...positional, ...Array.from(named.members.values(), ({ value }) => value)];
  return callee.kind === 'function' && !callee.bound && callee.at.file !== machine.file && !values.some(isData);
}

function callOutside(machine: Machine, callee: Unknown, given: Arguments, at: Node): Value {
  const { of, name = '', path = '', module } = callee;
  const isWrapping = of?.kind === 'unknown' && of.path === 'functools.wraps';
  const result =
    (isWrapping ? callee.given?.positional[0] : undefined) ??
    (of?.kind === 'text' ? own(TEXT_METHODS, name)?.(of, given, at, machine) : undefined) ??
    (of?.kind === 'list' ? own(LIST_METHODS, name)?.(of, given, at, machine) : undefined) ??
    (of?.kind === 'dict' && !of.type ? own(DICT_METHODS, name)?.(of, given, at, machine) : undefined) ??
    (of?.kind === 'function' && name === 'bind' && given.positional.length < 2 ? of : undefined) ??
    (of?.kind === 'unknown' && name === 'test' ? testPattern(machine, of, given.positional[0], at) : undefined) ??
    own(STANDARD_LIBRARY, path)?.(given.positional[0], given, at, machine) ??
    machine.observer.called(callee, given, at) ??
    untranslated(given, at);
  if (!result && CHANGES_FIRST_ARGUMENT.test(path)) abandon({ ...given, positional: given.positional.slice(0, 1) }, at);
  return result ?? { kind: 'unknown', at, of: callee, given, module };
}

/** What a function such as `t(key, text)` or `_(text)` gives is most likely that text. */
function untranslated({ positional }: Arguments, at: Node): Value | undefined {
  const words = positional.at(-1);
  const isTranslation = at.kind === 'call' && at.callee.kind === 'name' && /^(?:t|_|gettext)$/.test(at.callee.name);
  return isTranslation && words?.kind === 'text' && /\s/.test(words.value) ? guess(words) : undefined;
}

/** A function that defines no tools is followed only as far as a helper that builds a text or a schema would go. */
function callClosure(machine: Machine, closure: Closure, given: Arguments, at: Node): Value | undefined {
  const { calls, observer } = machine;
  const isRecursive = calls.some(({ callee }) => callee === closure.at);
  // Code that tidies a schema calls itself for each part, which comes to an end if the part is known.
  const descends = (given.positional[0]?.kind ?? 'unknown') !== 'unknown';
  if ((isRecursive && !descends) || calls.length >= MAX_CALL_DEPTH) return undefined;
  const run = (): Value => runClosure(machine, closure, given, at, false);
  if (observer.deservesPatience(closure.at) && !isRecursive) return machine.patiently(run);
  return awaitsSomething(closure.at) && !observer.isPromising(closure.at) ? undefined : machine.briefly(run);
}

const awaitsSomething = memoize((node: FunctionNode): boolean => node.isAsync && /\bawait\b/.test(textOf(node)));

export function runClosure(
  machine: Machine,
  closure: Closure,
  given: Arguments,
  at: Node,
  isStandalone: boolean,
): Value {
  const { frame, branch, calls } = machine;
  const node = closure.at;
  const scope = scopeIn(closure.scope);
  const results: typeof frame.results = [];
  // A generator is run to its end at once, and stands for the list of what it yields.
  const yielded = node.isGenerator ? list([], at, branch) : undefined;
  if (yielded) declare(machine, scope, 'yield', yielded);
  machine.called.add(node);
  machine.frame = { results, isStandalone };
  calls.push({ at, callee: node });
  try {
    bindParameters(machine, closure, given, scope);
    const completion = machine.execute(node.file.bodyOf(node), scope);
    if (completion === 'next') results.push({ value: scalar(machine.nothing, at), isUnlikely: false });
  } finally {
    calls.pop();
    machine.frame = frame;
    machine.branch = branch;
  }
  if (yielded) return yielded;
  const [likeliest, ...others] = results.sort((a, b) => Number(a.isUnlikely) - Number(b.isUnlikely));
  return others.reduce((sofar, { value }) => either(sofar, value), likeliest?.value ?? unknown(at));
}

function bindParameters(machine: Machine, { at: node, bound }: Closure, given: Arguments, scope: Scope): void {
  if (bound) declareSelf(machine, scope, bound.self, bound.owner);
  const positional = bound && node.takesSelf ? [bound.self, ...given.positional] : [...given.positional];
  const named = new Map(given.named.members);
  const mayHaveMore = given.isOpen || given.named.isOpen;
  for (const { target, fallback, rest, setsField } of node.parameters) {
    const name = target.kind === 'name' ? target.name : '';
    let value: Value | undefined;
    if (rest === 'positional') value = { ...list(positional.splice(0), target, machine.branch), isOpen: given.isOpen };
    else if (rest)
      value = { ...dict({}, given.named.at, machine.branch), members: new Map(named), isOpen: mayHaveMore };
    else value = named.get(name)?.value ?? positional.shift();
    named.delete(name);
    if (!value || (fallback && value.kind === 'scalar' && value.value === undefined)) {
      const absent = mayHaveMore ? unknown(target) : scalar(machine.nothing, target);
      value = fallback
        ? guess(machine.evaluate(fallback, scope), value ? (value.isGuess ?? false) : mayHaveMore)
        : absent;
    } else if (fallback && value.kind === 'unknown') {
      value = either(value, machine.evaluate(fallback, scope));
    }
    assign(machine, target, value, scope, true);
    if (setsField && bound?.self.kind === 'dict') setMember(machine, bound.self, name, { value });
  }
}

function declareSelf(machine: Machine, scope: Scope, self: Value, owner: Class): void {
  declare(machine, scope, 'this', self);
  declare(machine, scope, 'super', { kind: 'super', self, owner, at: owner.at });
}

export function construct(machine: Machine, type: Class, given: Arguments, at: Node): Dict {
  const self: Dict = { ...dict({}, at, machine.branch), type };
  for (const owner of lineOf(type).toReversed()) {
    const scope = scopeIn(owner.statics.parent);
    declareSelf(machine, scope, self, owner);
    machine.execute(owner.at.fields, scope);
  }
  const constructor = memberOf(machine, self, machine.nothing === null ? '__init__' : 'constructor', at, 'attribute');
  if (constructor.kind === 'function') {
    self.isOpen = callClosure(machine, constructor, given, at) === undefined;
  } else {
    // Without a constructor of its own, a class that takes arguments is a record, such as a dataclass or a model.
    const fields = lineOf(type)
      .toReversed()
      .flatMap(({ statics }) => statics.annotated ?? []);
    for (const [index, value] of given.positional.entries()) {
      const target = fields[index]?.target;
      if (target?.kind === 'name') setMember(machine, self, target.name, { value });
      else if (outsideBasesOf(type).length > 0) copyMembers(machine, self, value);
    }
    copyMembers(machine, self, given.named);
  }
  machine.observer.made(self);
  return self;
}
