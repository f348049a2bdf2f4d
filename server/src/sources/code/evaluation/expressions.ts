import type { CallNode, Choice, ClassNode, Container, FunctionNode, MemberNode, Node, StringNode } from '../syntax.ts';
import { construct, runClosure, tellsNothingNew } from './calls.ts';
import { addItems, fromPairs, itemsOf, sureKey } from './collections.ts';
import { copyMembers, either, setMember, tentatively, truthOf } from './doubt.ts';
import { scopeIn, type Machine } from './machine.ts';
import { literalText, memberOf, unknownMember } from './members.ts';
import { evaluateBinary, evaluateUnary } from './operators.ts';
import { concatenate } from './texts.ts';
import {
  dict,
  given,
  guess,
  keyOf,
  list,
  scalar,
  text,
  unknown,
  type Arguments,
  type Class,
  type Closure,
  type Dict,
  type List,
  type Scope,
  type Value,
} from './values.ts';
import { declare, importValue, lookUp } from './variables.ts';

export function evaluate(machine: Machine, node: Node, scope: Scope): Value {
  switch (node.kind) {
    case 'constant':
      return Number.isNaN(node.value) ? unknown(node) : scalar(node.value, node);
    case 'string':
      return evaluateString(machine, node, scope);
    case 'name':
      return lookUp(machine, scope, node.name) ?? { kind: 'unknown', at: node, name: node.name, path: node.name };
    case 'import':
      return importValue(machine, node);
    case 'group':
      return guess(machine.evaluate(node.value, scope), node.isBroken ?? false);
    case 'list':
    case 'object': {
      const made = (node.kind === 'list' ? evaluateList : evaluateDict)(machine, node, scope);
      machine.observer.made(made);
      return made;
    }
    case 'pair':
      return list([machine.evaluate(node.key, scope), machine.evaluate(node.value, scope)], node);
    case 'comprehension': {
      const [made, inner] = [list([], node, machine.branch), scopeIn(scope)];
      declare(machine, inner, 'yield', made);
      machine.execute([node.loop], inner);
      return node.makes === 'list' ? made : fromPairs(machine, made, node);
    }
    case 'member':
      return evaluateMember(machine, node, machine.evaluate(node.of, scope), scope);
    case 'call':
      return machine.call(evaluateCallee(machine, node, scope), evaluateArguments(machine, node, scope), node);
    case 'statement':
      return evaluateForEffect(machine, node.value, scope);
    case 'unary':
      return evaluateUnary(machine, node, scope);
    case 'binary':
      return evaluateBinary(machine, node, scope);
    case 'choice':
      return evaluateChoice(machine, node, scope);
    case 'function':
      return evaluateFunction(machine, node, scope);
    case 'class':
      return evaluateClass(machine, node, scope);
    case 'decorated':
      return node.decorators.reduceRight(
        (value, decorator) => decorate(machine, decorator, value, scope),
        machine.evaluate(node.value, scope),
      );
    case 'other':
      machine.execute(node.children, scope);
      return unknown(node);
    case 'yield':
      machine.execute([node], scope);
      return unknown(node);
    case 'assign':
      machine.execute([node], scope);
      return node.target.kind === 'name' ? machine.evaluate(node.target, scope) : unknown(node);
    default:
      return unknown(node);
  }
}

function evaluateString(machine: Machine, node: StringNode, scope: Scope): Value {
  if (node.parts.length === 1 && typeof node.parts[0] === 'string') return literalText(node);
  const parts = node.parts.map((part) => (typeof part === 'string' ? text(part, node) : machine.evaluate(part, scope)));
  const whole = concatenate(machine, parts, node);
  return guess(node.quote === '' ? whole : { ...whole, tail: { literal: node } }, node.isBroken ?? false);
}

function evaluateList(machine: Machine, node: Container, scope: Scope): List {
  const made = list([], node, machine.branch);
  made.literal = node;
  made.isOpen = node.isBroken === true;
  for (const item of node.items) {
    if (item.kind === 'spread') addItems(machine, made, itemsOf(machine, machine.evaluate(item.value, scope), item));
    else if (node.kind === 'list' || (item.kind !== 'pair' && item.kind !== 'named spread'))
      made.items.push(machine.evaluate(item, scope));
  }
  return made;
}

function evaluateDict(machine: Machine, node: Container, scope: Scope): Dict {
  const made = dict({}, node, machine.branch);
  made.literal = node;
  for (const item of node.items) {
    if (item.kind === 'pair') {
      const value = guess(machine.evaluate(item.value, scope), item.isBroken ?? false);
      const key = sureKey(machine.evaluate(item.key, scope));
      setMember(machine, made, key, { value, at: item.key, written: { pair: item, holder: node } });
    } else if (item.kind === 'named spread' || (item.kind === 'spread' && node.kind === 'object')) {
      copyMembers(machine, made, machine.evaluate(item.value, scope));
    } else if (node.kind === 'object') {
      machine.evaluate(item, scope);
    }
  }
  made.isOpen ||= node.isBroken === true;
  return made;
}

function evaluateMember(machine: Machine, node: MemberNode, of: Value, scope: Scope): Value {
  const key = machine.evaluate(node.key, scope);
  if (node.access === 'index' && of.kind === 'unknown')
    return { kind: 'unknown', at: node, of, index: key, module: of.module };
  // A generic class, as in `Base[Input]`, is that class.
  if (node.access === 'index' && of.kind === 'class') return of;
  const name = keyOf(key);
  return name === undefined
    ? anyMemberOf(of, node)
    : guess(memberOf(machine, of, name, node, node.access), key.isGuess ?? false);
}

function anyMemberOf(table: Value, at: Node): Value {
  const values = table.kind === 'dict' ? Array.from(table.members.values(), ({ value }) => value) : [];
  return { ...unknown(at), oneOf: values.filter((value) => value.kind === 'function') };
}

function evaluateForEffect(machine: Machine, node: Node, scope: Scope): Value {
  if (node.kind === 'group') return evaluateForEffect(machine, node.value, scope);
  if (node.kind !== 'call') return machine.evaluate(node, scope);
  const [callee, given] = [evaluateCallee(machine, node, scope), evaluateArguments(machine, node, scope)];
  return tellsNothingNew(machine, callee, given) ? unknown(node) : machine.call(callee, given, node);
}

function evaluateCallee(machine: Machine, { callee }: CallNode, scope: Scope): Value {
  if (callee.kind !== 'member') return machine.evaluate(callee, scope);
  const of = machine.evaluate(callee.of, scope);
  const found = evaluateMember(machine, callee, of, scope);
  // What an object lacks, and is called all the same, is a method that the language or a library gives it.
  const name = found.kind === 'scalar' ? keyOf(machine.evaluate(callee.key, scope)) : undefined;
  return name === undefined ? found : unknownMember(of, name, callee);
}

function evaluateArguments(machine: Machine, call: CallNode, scope: Scope): Arguments {
  const { items, isOpen } = evaluateList(machine, call.arguments, scope);
  const named = evaluateDict(machine, call.arguments, scope);
  if (named.members.size > 0) machine.observer.made(named);
  return { positional: items, named, isOpen };
}

function evaluateChoice(machine: Machine, node: Choice, scope: Scope): Value {
  const { isLikely, isSure } = truthOf(machine, machine.evaluate(node.test, scope));
  const valueIf = (holds: boolean): Value =>
    holds || node.no ? machine.evaluate(holds ? node.yes : node.no!, scope) : unknown(node);
  if (isSure) return valueIf(isLikely);
  const [yes, no] = [true, false].map((holds) => tentatively(machine, holds === isLikely, () => valueIf(holds)).result);
  return isLikely ? either(yes!, no!) : either(no!, yes!);
}

/** An unknown decorator is taken to leave a function's name, parameters and docstring as they are. */
function decorate(machine: Machine, at: Node, value: Value, scope: Scope): Value {
  const callee = at.kind === 'call' ? evaluateCallee(machine, at, scope) : machine.evaluate(at, scope);
  const settings = at.kind === 'call' ? evaluateArguments(machine, at, scope) : undefined;
  const decorator = settings ? machine.call(callee, settings, at) : callee;
  const result = machine.call(decorator, given([value], at), at);
  if (value.kind === 'function') machine.observer.decorated(value, settings, at);
  const isWrapping = callee.kind === 'unknown' && callee.path === 'functools.wraps';
  if (isWrapping || (decorator.kind === 'unknown' && result.kind !== 'unknown')) return result;
  // A wrapper may be given a docstring or a signature by assignment.
  const attributes = result !== value && result.kind === 'function' ? result.attributes : undefined;
  return attributes && value.kind === 'function' ? { ...value, attributes } : value;
}

function evaluateFunction(machine: Machine, node: FunctionNode, scope: Scope): Closure {
  const isMethod = scope.annotated !== undefined;
  const closure: Closure = { kind: 'function', at: node, scope: isMethod ? scope.parent! : scope };
  if (!isMethod) runIfNeverCalled(machine, node, () => closure);
  return closure;
}

function evaluateClass(machine: Machine, node: ClassNode, scope: Scope): Class {
  const bases = node.bases.map((base) => machine.evaluate(base, scope));
  const type: Class = { kind: 'class', at: node, bases, statics: { ...scopeIn(scope), annotated: [] } };
  machine.execute(node.body, type.statics);
  machine.observer.made(type);

  let instance: Dict | undefined;
  for (const [name, { value }] of type.statics.variables) {
    if (value?.kind !== 'function') continue;
    const find = (): Value | undefined => {
      instance ??= construct(machine, type, given([], node, true), node);
      return machine.called.has(value.at) ? undefined : memberOf(machine, instance, name, node, 'attribute');
    };
    // Functions go first, since they may call the method on a subclass.
    machine.later(() => runIfNeverCalled(machine, value.at, find));
  }
  return type;
}

/** Most tools are defined in a function that another file, or a library, calls. */
function runIfNeverCalled(machine: Machine, node: FunctionNode, find: () => Value | undefined): void {
  if (node.file !== machine.file || !machine.observer.isPromising(node)) return;
  machine.later(() => {
    const closure = machine.called.has(node) ? undefined : find();
    if (closure?.kind === 'function') runClosure(machine, closure, given([], node, true), node, true);
  });
}
