import { encloses, type Assignment, type Choice, type Loop, type Node } from '../syntax.ts';
import { addItems, itemsOf } from './collections.ts';
import { bothWays, truthOf } from './doubt.ts';
import { scopeIn, type Completion, type Machine } from './machine.ts';
import { list, scalar, unknown, type Scope, type Value } from './values.ts';
import { assign, lookUp } from './variables.ts';

export function execute(machine: Machine, node: Node, scope: Scope): Completion {
  switch (node.kind) {
    case 'block':
      return machine.execute(node.statements, scope);
    case 'scope':
      return machine.execute(node.statements, scopeIn(scope));
    case 'switch':
      return machine.execute(node.statements, scope) === 'return' ? 'return' : 'next';
    case 'maybe':
      return bothWays(
        machine,
        false,
        () => machine.execute(node.statements, scope),
        () => 'next',
      );
    case 'if':
      return executeIf(machine, node, scope);
    case 'for':
      return executeLoop(machine, node, scope);
    case 'assign':
      executeAssignment(machine, node, scope);
      return 'next';
    case 'import':
      if (node.name === '*') (scope.stars ??= []).push(node);
      return 'next';
    case 'yield':
      executeYield(machine, node.value, node, scope);
      return 'next';
    case 'return': {
      const value = node.value ? machine.evaluate(node.value, scope) : scalar(machine.nothing, node);
      machine.frame.results.push({ value, isUnlikely: machine.branch.isUnlikely });
      return 'return';
    }
    case 'break':
    case 'continue':
    case 'throw':
      return node.kind;
    default:
      machine.evaluate(node, scope);
      return 'next';
  }
}

function executeAssignment(machine: Machine, node: Assignment, scope: Scope): void {
  const { target, value, annotation, declares } = node;
  if (annotation) scope.annotated?.push(node);
  if (value?.kind === 'import' && target.kind === 'name') {
    // The first wins, as in `try: import a` with a fallback under `except`.
    if (!scope.variables.get(target.name)?.imports)
      scope.variables.set(target.name, { value: undefined, imports: value });
  } else if (value) {
    const assigned = machine.evaluate(value, scope);
    const tail = assigned.kind === 'text' ? assigned.tail : undefined;
    if (tail && target.kind === 'name' && encloses(value, tail.literal)) tail.variable ??= target.name;
    assign(machine, target, assigned, scope, declares);
  }
}

function executeYield(machine: Machine, value: Node | undefined, at: Node, scope: Scope): void {
  const added =
    value?.kind === 'spread'
      ? itemsOf(machine, machine.evaluate(value.value, scope), at)
      : list([value ? machine.evaluate(value, scope) : scalar(machine.nothing, at)], at);
  const yielded = lookUp(machine, scope, 'yield');
  // In half-typed code, a `yield` may stand outside any generator.
  if (yielded?.kind === 'list') addItems(machine, yielded, added);
}

function executeIf(machine: Machine, { test, yes, no }: Choice, scope: Scope): Completion {
  const { isLikely, isSure } = truthOf(machine, machine.evaluate(test, scope));
  const way = (node: Node | undefined) => (): Completion => machine.execute(node ? [node] : [], scope);
  // Other code may have changed any switch by the time that such a function is called.
  if (!isSure || machine.frame.isStandalone) return bothWays(machine, isLikely, way(yes), way(no));
  return way(isLikely ? yes : no)();
}

function executeLoop(machine: Machine, { target, over, body }: Loop, scope: Scope): Completion {
  const { items, isOpen } = itemsOf(machine, machine.evaluate(over, scope), over);
  const { branch } = machine;
  const turn = (item: Value): Completion => {
    assign(machine, target, item, scope, true);
    return machine.execute([body], scope);
  };
  for (const item of items) {
    const completion = turn(item);
    machine.branch = branch;
    if (completion === 'return' || completion === 'throw') return completion;
    if (completion === 'break') return 'next';
  }
  // One more turn, which may not happen, stands for the items that are not known.
  if (isOpen)
    bothWays(
      machine,
      false,
      () => turn(unknown(over)),
      () => 'next',
    );
  machine.branch = branch;
  return 'next';
}
