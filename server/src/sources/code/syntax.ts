// The small language that TypeScript and Python are both lowered to, so that one evaluator serves them.
import type { Span } from '../../shared/span.ts';

/** Where the parser had to skip or invent something. */
export interface Fault extends Span {
  /** The lines whose meaning it puts in doubt. Absent for code that was closed or blanked out for the parser. */
  reach?: Span;
}

export interface SourceText {
  readonly path: string;
  readonly text: string;
  readonly faults: readonly Fault[];
  bodyOf: (node: FunctionNode) => Node[];
  hasCommentIn: (span: Span) => boolean;
}

export interface Written extends Span {
  file: SourceText;
  /** The parser had to skip or invent something directly inside it. */
  isBroken?: boolean;
  /** It stands for code that lies too deep to be read. */
  isTooNested?: boolean;
}

/** A literal or, where `quote` is empty, a bare key or a row of literals. */
export interface StringNode extends Written {
  kind: 'string';
  parts: (string | Node)[];
  /** What closes it. */
  quote: string;
  /** What stands before the opening quote, such as `f` or `r`. */
  prefix: string;
}

/** What stands between brackets. In `arguments`, a pair is a keyword argument. */
export interface Container extends Written {
  kind: 'list' | 'object' | 'arguments';
  items: Node[];
}

export interface Pair extends Written {
  kind: 'pair';
  key: Node;
  value: Node;
}

export interface Parameter {
  target: Node;
  fallback?: Node | undefined;
  annotation?: Node | undefined;
  /** It collects the remaining arguments of this sort. */
  rest?: 'positional' | 'named' | undefined;
  /** The object under construction gets a field of the same name. */
  setsField?: boolean;
}

export interface FunctionNode extends Written {
  kind: 'function';
  name: StringNode | undefined;
  parameters: Parameter[];
  /** Where its body stands, which is lowered only when it is first needed. */
  body: Span & { statements?: Node[] };
  docstring?: StringNode | undefined;
  isAsync: boolean;
  isGenerator: boolean;
  /** A subclass has to replace it. */
  isAbstract?: boolean;
  role?: 'getter' | 'static' | 'class method' | undefined;
  /** As a method, it is given its object as the first argument. */
  takesSelf?: boolean;
}

export interface ClassNode extends Written {
  kind: 'class';
  name: string;
  bases: Node[];
  /** Defines the methods and the static members. */
  body: Node[];
  /** Runs for each new object, before its constructor. */
  fields: Node[];
  docstring?: StringNode | undefined;
}

export interface Assignment extends Written {
  kind: 'assign';
  target: Node;
  value: Node | undefined;
  annotation?: Node | undefined;
  /** It makes a variable in the current scope, where another assignment would look for one. */
  declares: boolean;
}

export interface ImportNode extends Written {
  kind: 'import';
  module: string;
  /** Absent for the module itself. `*` takes over all its names. */
  name: string | undefined;
}

export interface MemberNode extends Written {
  kind: 'member';
  of: Node;
  key: Node;
  /** `attribute` never finds a dictionary's key, and `index` never a method. */
  access: 'attribute' | 'index' | 'either';
}

export interface CallNode extends Written {
  kind: 'call';
  callee: Node;
  arguments: Container;
}

export interface Choice extends Written {
  kind: 'if' | 'choice';
  test: Node;
  yes: Node;
  no: Node | undefined;
}

export interface Loop extends Written {
  kind: 'for';
  target: Node;
  over: Node;
  body: Node;
}

type Simple =
  | { kind: 'constant'; value: null | undefined | boolean | number }
  | { kind: 'name'; name: string }
  /** `group` is a value in parentheses or under a type, and `default` a target with a fallback. */
  | { kind: 'group' | 'spread' | 'named spread' | 'statement'; value: Node }
  | { kind: 'default'; target: Node; value: Node }
  | { kind: 'unary'; operator: string; value: Node }
  | { kind: 'binary'; operator: string; left: Node; right: Node }
  | { kind: 'decorated'; decorators: Node[]; value: Node }
  /** Its loop reaches `yield` once for each item. */
  | { kind: 'comprehension'; makes: 'list' | 'object'; loop: Node }
  /** A `yield` of a spread passes on each of its items. */
  | { kind: 'yield' | 'return'; value: Node | undefined }
  | { kind: 'break' | 'continue' | 'throw' }
  /** `scope` has variables of its own, `maybe` need not run, and `switch` is what a `break` leaves. */
  | { kind: 'block' | 'scope' | 'maybe' | 'switch'; statements: Node[] }
  /** Has no value that can be told, but may hold definitions. */
  | { kind: 'other'; children: Node[] };

export type Node =
  | (Written & Simple)
  | StringNode
  | Container
  | Pair
  | FunctionNode
  | ClassNode
  | Assignment
  | ImportNode
  | MemberNode
  | CallNode
  | Choice
  | Loop;

export function textOf({ file, start, end }: Written): string {
  return file.text.slice(start, end);
}

export function encloses(outer: Written, inner: Written): boolean {
  return outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
}
