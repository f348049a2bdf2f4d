// Conditions that cannot be told. Both ways are followed, and what differs afterwards becomes a guess.
import type { Completion, Machine } from './machine.ts';
import { guess, isInDoubt, isNothing, type Dict, type List, type Member, type Value, type Variable } from './values.ts';

export interface Truth {
  /** An unknown switch is taken to be off. */
  isLikely: boolean;
  isSure: boolean;
}

export const IN_DOUBT: Truth = { isLikely: false, isSure: false };

export function truthOf(machine: Machine, value: Value): Truth {
  const isSure = !value.isGuess;
  if (value.kind === 'unknown') return isSchemaLike(value) ? { isLikely: true, isSure } : IN_DOUBT;
  if (value.kind === 'scalar' || value.kind === 'text') return { isLikely: Boolean(value.value), isSure };
  // Python, which has no `undefined`, also takes an empty collection for false.
  const canBeEmpty = machine.nothing === null && (value.kind === 'list' || (value.kind === 'dict' && !value.type));
  if (!canBeEmpty || (value.kind === 'list' ? value.items.length : value.members.size) > 0)
    return { isLikely: true, isSure };
  return { isLikely: false, isSure: !isInDoubt(value) };
}

/** What a schema library builds is an object, though the evaluator cannot look into it. */
export function isSchemaLike(value: Value): boolean {
  return value.kind === 'unknown' && value.module?.startsWith('zod') === true;
}

/** The likelier of two values, unless it tells nothing. */
export function either(likely: Value, other: Value): Value {
  if (likely === other) return likely;
  const isSame = 'value' in likely && 'value' in other && likely.value === other.value;
  if (isSame && likely.kind === 'scalar') return guess(likely, other.isGuess ?? false);
  if (likely.kind === 'dict' && other.kind === 'dict' && areVersions(likely, other))
    return mergeVersions(likely, other);
  return guess(tellsNothing(likely) && !tellsNothing(other) ? other : likely);
}

/** One is a changed copy of the other. */
function areVersions(one: Dict, other: Dict): boolean {
  const isShared = ([key, member]: [string, Member]): boolean => other.members.get(key)?.value === member.value;
  return !one.type && !other.type && !one.isGuess && !other.isGuess && [...one.members].some(isShared);
}

/** Only what differs is in doubt. */
function mergeVersions(likely: Dict, other: Dict): Dict {
  const members = new Map(likely.members);
  for (const [key, member] of likely.members)
    if (other.members.get(key)?.value !== member.value) members.set(key, doubted(member));
  const lacksSome = [...other.members.keys()].some((key) => !members.has(key));
  return { ...likely, members, literal: undefined, isOpen: likely.isOpen || other.isOpen || lacksSome };
}

function tellsNothing(value: Value): boolean {
  if (value.kind === 'unknown') return !isSchemaLike(value);
  if (value.kind === 'list') return value.items.length === 0;
  return isNothing(value) || (value.kind === 'dict' && value.members.size === 0 && !value.type);
}

export function write({ journal }: Machine, variable: Variable, value: Value): void {
  if (journal && !journal.has(variable)) journal.set(variable, variable.value);
  variable.value = value;
}

interface Outcome<Result> {
  result: Result;
  written: Map<Variable, Value | undefined>;
}

/** Runs something that may not happen, and takes back what it wrote to variables. */
export function tentatively<Result>(machine: Machine, isLikely: boolean, work: () => Result): Outcome<Result> {
  const { branch, journal } = machine;
  const before = new Map<Variable, Value | undefined>();
  const written = new Map<Variable, Value | undefined>();
  machine.branch = { evaluation: branch.evaluation, isUnlikely: branch.isUnlikely || !isLikely };
  machine.journal = before;
  try {
    return { result: work(), written };
  } finally {
    for (const [variable, value] of before) {
      written.set(variable, variable.value);
      variable.value = value;
    }
    machine.branch = branch;
    machine.journal = journal;
  }
}

/** Runs both ways of a condition, and joins what they leave behind. */
export function bothWays(machine: Machine, isLikely: boolean, yes: () => Completion, no: () => Completion): Completion {
  const outcomes = [tentatively(machine, isLikely, yes), tentatively(machine, !isLikely, no)];
  const [likely, other] = (isLikely ? outcomes : outcomes.toReversed()) as [Outcome<Completion>, Outcome<Completion>];
  const lasting = [likely, other].filter(({ result }) => result !== 'return' && result !== 'throw');
  for (const variable of new Set(lasting.flatMap(({ written }) => [...written.keys()]))) {
    const [first, second] = lasting.flatMap(({ written }) => written.get(variable) ?? variable.value ?? []);
    if (first) write(machine, variable, second ? either(first, second) : first);
  }

  const results = [likely.result, other.result].filter((result) => result !== 'throw');
  if (!results.includes('next')) return results[0] ?? 'throw';
  // After a `return` or `continue` on one way only, the rest is a branch too, until its call or its turn ends.
  if (results.some((result) => result !== 'next'))
    machine.branch = { evaluation: machine.branch.evaluation, isUnlikely: machine.branch.isUnlikely };
  return 'next';
}

/** Says whether to make a change. What another module made is shared with other evaluations, and is only marked. */
export function admitChange({ branch }: Machine, target: List | Dict): boolean {
  const isOurs = target.branch?.evaluation === branch.evaluation;
  if (!isOurs || (target.kind === 'list' && target.branch !== branch)) target.isOpen = true;
  return isOurs;
}

export function setMember(machine: Machine, target: Dict, key: string | undefined, member: Member): void {
  if (!admitChange(machine, target)) return;
  if (key === undefined) return void (target.isOpen = true);
  const old = target.members.get(key);
  if (target.branch === machine.branch)
    return void target.members.set(key, old ? { ...member, shadows: true } : member);
  const value = !old
    ? guess(member.value)
    : machine.branch.isUnlikely
      ? either(old.value, member.value)
      : either(member.value, old.value);
  target.members.set(key, { at: member.at, value });
}

export function removeMember(machine: Machine, target: Dict, key: string | undefined): void {
  const old = target.members.get(key ?? '');
  if (!admitChange(machine, target)) return;
  if (key === undefined) for (const [each, member] of target.members) target.members.set(each, doubted(member));
  else if (target.branch === machine.branch) target.members.delete(key);
  else if (old) target.members.set(key, doubted(old));
}

function doubted(member: Member): Member {
  return { at: member.at, value: guess(member.value) };
}

/** As a spread does. */
export function copyMembers(machine: Machine, target: Dict, source: Value): void {
  if (source.kind !== 'dict' || isInDoubt(source))
    target.isOpen ||= source.kind !== 'scalar' || source.isGuess === true;
  if (source.kind !== 'dict') return;
  machine.spend(source.members.size);
  for (const [key, member] of source.members)
    setMember(machine, target, key, source.isGuess ? doubted(member) : member);
}
