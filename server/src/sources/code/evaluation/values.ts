// What code evaluates to. Each value remembers where it is written, which is where findings and fixes go.
import type { Assignment, ClassNode, Container, FunctionNode, ImportNode, Node, Pair, StringNode } from '../syntax.ts';

interface Traced {
  at: Node;
  /** It is the likeliest of several values, or has a gap. */
  isGuess?: boolean | undefined;
}

export interface Scalar extends Traced {
  kind: 'scalar';
  value: number | boolean | null | undefined;
  /** It is the length of a list. */
  isLength?: boolean;
}

export interface Text extends Traced {
  kind: 'text';
  value: string;
  /** The texts that it is made of. */
  from?: readonly Text[] | undefined;
  /** The literal in which words can be added to it. */
  tail?: Tail | undefined;
}

export interface Tail {
  literal: StringNode;
  /** In a docstring, how many lines come before its sections. */
  proseLines?: number | undefined;
  /** The variable that the literal is written into, which other code may use too. */
  variable?: string | undefined;
}

interface Mutable extends Traced {
  /** It may have more members than are known. */
  isOpen: boolean;
  /** The brackets that made it. Absent for a copy, and for what a library builds. */
  literal?: Container | undefined;
  /** Where it was made. A change from anywhere else may not happen. */
  branch?: Branch | undefined;
}

export interface List extends Mutable {
  kind: 'list';
  items: Value[];
}

export interface Member {
  value: Value;
  /** Where its key is written. */
  at?: Node | undefined;
  /** Present if it can be edited. */
  written?: { pair: Pair; holder: Container } | undefined;
  /** It replaced a member of the same key, which would come back if it were removed. */
  shadows?: boolean | undefined;
}

export interface Dict extends Mutable {
  kind: 'dict';
  members: Map<string, Member>;
  /** For an instance, its class. */
  type?: Class | undefined;
}

export interface Closure extends Traced {
  kind: 'function';
  at: FunctionNode;
  scope: Scope;
  /** What was assigned to it, such as `__doc__`. */
  attributes?: Map<string, Value> | undefined;
  /** For a partial function, the arguments that it already has. */
  preset?: Arguments | undefined;
  /** For a method, its object and the class that defines it. */
  bound?: { self: Value; owner: Class } | undefined;
}

export interface Class extends Traced {
  kind: 'class';
  at: ClassNode;
  bases: Value[];
  statics: Scope;
}

/** An object as `super` sees it. */
export interface Super extends Traced {
  kind: 'super';
  self: Value;
  owner: Class;
}

export interface Module extends Traced {
  kind: 'module';
  specifier: string;
  at: ImportNode;
}

/** What needs running. It keeps how it came about, so that a library's calls and types can be read from it. */
export interface Unknown extends Traced {
  kind: 'unknown';
  /** The package that it derives from. */
  module?: string | undefined;
  /** Such as `textwrap.dedent`, while it is a plain chain of names. */
  path?: string | undefined;
  /** It is a member of `of` with this name, or a name that nothing in the project defines. */
  name?: string | undefined;
  of?: Value | undefined;
  /** It is what `of` returns for these. */
  given?: Arguments | undefined;
  /** It is `of` with these in square brackets. */
  index?: Value | undefined;
  /** It is one of these functions, taken from a table by a key that is not known. */
  oneOf?: readonly Closure[] | undefined;
}

export type Value = Scalar | Text | List | Dict | Closure | Class | Super | Module | Unknown;

export interface Arguments {
  positional: Value[];
  named: Dict;
  /** There may be more. */
  isOpen: boolean;
}

/** A stretch of code that runs as a whole or not at all. */
export interface Branch {
  /** The same for all branches of one module's evaluation. */
  evaluation: object;
  isUnlikely: boolean;
  isTopLevel?: boolean;
}

export interface Variable {
  value: Value | undefined;
  /** An import is followed only when its name is read. */
  imports?: ImportNode;
}

export interface Scope {
  variables: Map<string, Variable>;
  parent: Scope | undefined;
  /** The modules whose names it takes over. */
  stars?: ImportNode[];
  /** In the body of a class, the fields that have a type. */
  annotated?: Assignment[];
}

export const GAP = '…';

export function unknown(at: Node): Unknown {
  return { kind: 'unknown', at };
}

export function scalar(value: Scalar['value'], at: Node): Scalar {
  return { kind: 'scalar', value, at };
}

export function text(value: string, at: Node): Text {
  return { kind: 'text', value, at };
}

export function list(items: Value[], at: Node, branch?: Branch): List {
  return { kind: 'list', items, at, isOpen: false, branch, literal: undefined };
}

export function dict(members: Record<string, Value | undefined>, at: Node, branch?: Branch): Dict {
  const made: Dict = { kind: 'dict', members: new Map(), at, isOpen: false, branch, literal: undefined };
  for (const key in members) if (members[key]) made.members.set(key, { value: members[key] });
  return made;
}

export function guess<Some extends Value>(value: Some, isGuess: boolean | undefined = true): Some {
  return isGuess && !value.isGuess ? { ...value, isGuess } : value;
}

export function given(positional: Value[], at: Node, isOpen = false): Arguments {
  return { positional, named: dict({}, at), isOpen };
}

export function isNothing(value: Value | undefined): boolean {
  return value === undefined || (value.kind === 'scalar' && (value.value === undefined || value.value === null));
}

/** A member that is there and is not null. */
export function get(holder: Value | undefined, ...path: string[]): Value | undefined {
  let value = holder;
  for (const key of path) {
    const inner = value?.kind === 'dict' ? value.members.get(key)?.value : undefined;
    value = inner && guess(inner, value!.isGuess ?? false);
  }
  return isNothing(value) && !value?.isGuess ? undefined : value;
}

export function plainText(value: Value | undefined): string | undefined {
  return value?.kind === 'text' ? value.value : undefined;
}

export function keyOf(value: Value | undefined): string | undefined {
  return value?.kind === 'scalar' ? String(value.value) : plainText(value);
}

export function isInDoubt(value: List | Dict): boolean {
  return value.isOpen || value.isGuess === true;
}
