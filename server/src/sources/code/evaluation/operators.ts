import { own } from '../../../shared/json.ts';
import type { Node } from '../syntax.ts';
import { addItems, contains, entriesOf, indicesBetween, itemsOf, sureKey } from './collections.ts';
import { copyMembers, either, isSchemaLike, removeMember, tentatively, truthOf } from './doubt.ts';
import type { Machine } from './machine.ts';
import { concatenate } from './texts.ts';
import { dict, guess, isNothing, list, scalar, text, unknown, type Scope, type Value } from './values.ts';

const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '//': (a, b) => Math.floor(a / b),
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function evaluateUnary(machine: Machine, node: Extract<Node, { kind: 'unary' }>, scope: Scope): Value {
  const { operator, value: operand } = node;
  if (operator === 'delete' && operand.kind === 'member') {
    const holder = machine.evaluate(operand.of, scope);
    if (holder.kind === 'dict') removeMember(machine, holder, sureKey(machine.evaluate(operand.key, scope)));
    return unknown(node);
  }
  const value = machine.evaluate(operand, scope);
  if (operator === 'regex') return { ...unknown(node), name: 'RegExp', index: value };
  if (operator === 'keys') return entriesOf(machine, value, 'keys', node);
  if (operator === '!') {
    const { isLikely, isSure } = truthOf(machine, value);
    return guess(scalar(!isLikely, node), !isSure);
  }
  if (value.kind === 'unknown') return unknown(node);
  if (operator === 'typeof') {
    const type = 'value' in value ? typeof value.value : value.kind === 'function' ? 'function' : 'object';
    return guess(text(type, node), value.isGuess ?? false);
  }
  const isNegation = operator === '-' && value.kind === 'scalar';
  return isNegation ? guess(scalar(-Number(value.value), node), value.isGuess ?? false) : unknown(node);
}

export function evaluateBinary(machine: Machine, node: Extract<Node, { kind: 'binary' }>, scope: Scope): Value {
  const { operator } = node;
  const left = machine.evaluate(node.left, scope);
  if (operator !== '&&' && operator !== '||' && operator !== '??') {
    const right = machine.evaluate(node.right, scope);
    return guess(
      combine(machine, operator, left, right, node),
      Boolean(left.isGuess || right.isGuess || node.isBroken),
    );
  }
  const truth = truthOf(machine, left);
  const isPresent = left.kind === 'unknown' ? truth.isLikely : !isNothing(left);
  const needsRight = operator === '??' ? !isPresent : truth.isLikely === (operator === '&&');
  if (truth.isSure) return needsRight ? machine.evaluate(node.right, scope) : left;
  const right = tentatively(machine, needsRight, () => machine.evaluate(node.right, scope)).result;
  // As in `...(flag && { more })`, what stands on the right is all that there is to know.
  const isSwitch = operator === '&&' && right.kind !== 'scalar';
  return needsRight || isSwitch ? either(right, left) : either(left, right);
}

function combine(machine: Machine, operator: string, left: Value, right: Value, at: Node): Value {
  if (operator === '==' || operator === '!=') {
    const isEqual = areEqual(left, right);
    return guess(scalar((isEqual ?? false) === (operator === '=='), at), isEqual === undefined);
  }
  if (operator === 'in' || operator === 'not in') {
    const { isLikely, isSure } = truthOf(machine, contains(right, left, at));
    return guess(scalar(isLikely === (operator === 'in'), at), !isSure);
  }
  if (operator === 'up to') return indicesBetween(machine, left, right, at);
  if (left.kind === 'scalar' && right.kind === 'scalar') {
    const result = own(ARITHMETIC, operator)?.(Number(left.value), Number(right.value));
    return result === undefined ? unknown(at) : scalar(result, at);
  }
  if (operator === '+' && (left.kind === 'list' || right.kind === 'list')) {
    const sum = itemsOf(machine, left, at);
    addItems(machine, sum, itemsOf(machine, right, at));
    return sum;
  }
  if (operator === '+' && (left.kind === 'text' || right.kind === 'text'))
    return concatenate(machine, [left, right], at);
  if (operator !== '|') return unknown(at);
  if (left.kind !== 'dict' && right.kind !== 'dict')
    return { ...unknown(at), of: { ...unknown(at), name: 'Union' }, index: list([left, right], at) };
  const merged = dict({}, at, machine.branch);
  for (const side of [left, right]) copyMembers(machine, merged, side);
  machine.observer.made(merged);
  return merged;
}

function areEqual(left: Value, right: Value): boolean | undefined {
  const isVague = (value: Value): boolean => value.kind === 'unknown' && !isSchemaLike(value);

  if (isVague(left) || isVague(right)) return undefined;
  if (isNothing(left) || isNothing(right)) return isNothing(left) && isNothing(right);
  return 'value' in left && 'value' in right ? left.value === right.value : left === right || undefined;
}
