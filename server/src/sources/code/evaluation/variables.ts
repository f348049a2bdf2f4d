// Reading names, and assigning to names, members and patterns.
import type { ImportNode, Node } from '../syntax.ts';
import { sureKey } from './collections.ts';
import { admitChange, copyMembers, either, removeMember, setMember, write } from './doubt.ts';
import type { Machine } from './machine.ts';
import { memberOf } from './members.ts';
import { dict, guess, list, scalar, unknown, type Scope, type Value, type Variable } from './values.ts';

function find(scope: Scope | undefined, name: string): Variable | undefined {
  for (; scope; scope = scope.parent) {
    const variable = scope.variables.get(name);
    if (variable && (variable.value || variable.imports)) return variable;
  }
  return undefined;
}

/** Nothing if no scope, and no module whose names one takes over, has the name. */
export function lookUp(machine: Machine, scope: Scope, name: string): Value | undefined {
  const variable = find(scope, name);
  if (variable) return variable.imports ? importValue(machine, variable.imports) : variable.value;
  let top = scope;
  while (top.parent) top = top.parent;
  for (const star of top.stars ?? []) {
    const value = machine.importFrom(star, name);
    if (value) return value;
  }
  return undefined;
}

export function importValue(machine: Machine, node: ImportNode): Value {
  const found = machine.importFrom(node, node.name);
  if (found) return found;
  const name = node.name === 'default' ? undefined : node.name;
  // Many packages pass zod on under its usual name.
  const module = name === 'z' && !node.module.startsWith('zod') ? 'zod' : node.module;
  return { kind: 'unknown', at: node, module, name, path: name ? `${module}.${name}` : module };
}

export function declare(machine: Machine, scope: Scope, name: string, value: Value): void {
  const variable = scope.variables.get(name) ?? { value: undefined };
  scope.variables.set(name, variable);
  write(machine, variable, value);
}

export function assign(machine: Machine, target: Node, value: Value, scope: Scope, declares: boolean): void {
  const assignPart = (part: Node, each: Value): void => assign(machine, part, each, scope, declares);
  switch (target.kind) {
    case 'name': {
      const variable = declares ? undefined : find(scope, target.name);
      return variable ? write(machine, variable, value) : declare(machine, scope, target.name, value);
    }
    case 'default': {
      const isMissing = value.kind === 'scalar' && value.value === undefined;
      if (!isMissing && value.kind !== 'unknown') return assignPart(target.target, value);
      const fallback = machine.evaluate(target.value, scope);
      return assignPart(target.target, isMissing ? guess(fallback, value.isGuess ?? false) : either(value, fallback));
    }
    case 'list':
      return target.items.forEach((item, index) => {
        if (item.kind !== 'spread') return assignPart(item, memberOf(machine, value, String(index), item, 'index'));
        assignPart(item.value, value.kind === 'list' ? list(value.items.slice(index), item) : unknown(item));
      });
    case 'object': {
      const taken: (string | undefined)[] = [];
      for (const item of target.items) {
        if (item.kind === 'spread') assignPart(item.value, without(machine, value, taken, item));
        if (item.kind !== 'pair') continue;
        const key = sureKey(machine.evaluate(item.key, scope));
        taken.push(key);
        assignPart(item.value, key === undefined ? unknown(item) : memberOf(machine, value, key, item, 'either'));
      }
      return;
    }
    case 'member':
      return assignMember(machine, machine.evaluate(target.of, scope), machine.evaluate(target.key, scope), value);
    default:
  }
}

function assignMember(machine: Machine, holder: Value, key: Value, value: Value): void {
  if (holder.kind === 'dict') setMember(machine, holder, sureKey(key), { value, at: key.at });
  if (holder.kind === 'list' && admitChange(machine, holder)) {
    const index = Number(sureKey(key));
    if (holder.items.at(index) && !Number.isNaN(index)) holder.items = holder.items.with(index, value);
    else holder.isOpen = true;
  }
  // A class of another module is shared with other evaluations.
  if (holder.kind === 'class' && key.kind === 'text' && holder.at.file === machine.file)
    declare(machine, holder.statics, key.value, value);
  if (holder.kind === 'function' && key.kind === 'text') (holder.attributes ??= new Map()).set(key.value, value);
}

function without(machine: Machine, value: Value, keys: readonly (string | undefined)[], at: Node): Value {
  const rest = dict({}, at, machine.branch);
  copyMembers(machine, rest, value);
  for (const key of keys) removeMember(machine, rest, key);
  return value.kind === 'scalar' ? scalar(undefined, at) : rest;
}
