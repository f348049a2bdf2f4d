import type { FunctionNode, ImportNode, Node, SourceText } from '../syntax.ts';
import type { Arguments, Branch, Class, Closure, Dict, List, Scope, Unknown, Value, Variable } from './values.ts';

/** How a statement ends. */
export type Completion = 'next' | 'return' | 'throw' | 'break' | 'continue';

/** One call of a function. */
export interface Frame {
  results: { value: Value; isUnlikely: boolean }[];
  /** Nothing that was evaluated calls it, so its arguments and the state around it can only be guessed. */
  isStandalone: boolean;
}

/** Is told of whatever might define a tool, and supplies what libraries would. */
export interface Observer {
  made: (value: Dict | List | Class) => void;
  /** Of something outside the project. It may give the result. */
  called: (callee: Unknown, given: Arguments, at: Node) => Value | undefined;
  /** Of something outside the project. It may give the member. */
  read: (of: Unknown, name: string) => Value | undefined;
  /** Once the decorator at `at`, which was called with `settings` if at all, has been applied. */
  decorated: (subject: Closure, settings: Arguments | undefined, at: Node) => void;
  /** Whether a function's text shows a sign of tools. */
  isPromising: (node: FunctionNode) => boolean;
  /** Whether it may spell out or register tools, however many, rather than only speak of them. */
  deservesPatience: (node: FunctionNode) => boolean;
}

/** The state of one module's evaluation, and the ways back into it, which keep its parts from importing each other. */
export interface Machine {
  readonly file: SourceText;
  readonly observer: Observer;
  /** The value that a missing member or result has. */
  readonly nothing: null | undefined;
  branch: Branch;
  frame: Frame;
  /** The variables that the current branch has written, with what they held before. */
  journal: Map<Variable, Value | undefined> | undefined;
  /** The calls that are under way, outermost first. */
  readonly calls: { at: Node; callee: FunctionNode }[];
  readonly called: Set<FunctionNode>;
  evaluate: (node: Node, scope: Scope) => Value;
  execute: (statements: readonly Node[], scope: Scope) => Completion;
  call: (callee: Value, given: Arguments, at: Node) => Value;
  /** Nothing if the module is not the project's, or lacks the name. */
  importFrom: (node: ImportNode, name: string | undefined, module?: string) => Value | undefined;

  /** Counts a level of recursion against the limit. */
  nested: <Result>(work: () => Result) => Result;
  /** Counts work against the limit. */
  spend: (steps: number) => void;
  /** Gives up, with no result, when the work takes more steps than a helper should. */
  briefly: (work: () => Value) => Value | undefined;
  /** Takes work out of the allowance of a helper that is under way. */
  patiently: (work: () => Value) => Value;
  /** Runs once the rest of the module has. */
  later: (work: () => void) => void;
}

export function scopeIn(parent: Scope | undefined): Scope {
  return { variables: new Map(), parent };
}
