export type CodeRange = readonly [first: number, last: number];
/** The letter of `\d`, `\s`, `\w` or one of their opposites. */
export type Category = 'd' | 'D' | 's' | 'S' | 'w' | 'W';

export interface Flags {
  ignoreCase: boolean;
  multiline: boolean;
  dotAll: boolean;
  verbose: boolean;
  ascii: boolean;
}

/** Every node carries the flags it needs, since Python's can change within a pattern. */
export type RegexNode =
  | { kind: 'set'; ranges: CodeRange[]; categories: Category[]; negated: boolean; flags: Flags }
  | { kind: 'any'; flags: Flags }
  | { kind: 'anchor'; anchor: '^' | '$' | 'A' | 'Z' | 'b' | 'B'; flags: Flags }
  | { kind: 'group'; body: Alternatives; number?: number; atomic?: true }
  | { kind: 'look'; body: Alternatives; behind: boolean; negated: boolean }
  | { kind: 'repeat'; item: RegexNode; min: number; max: number; greed: 'greedy' | 'lazy' | 'possessive' }
  | { kind: 'reference'; number: number; flags: Flags }
  | { kind: 'conditional'; body: Alternatives };
export type Alternatives = RegexNode[][];

export interface ParsedPattern {
  body: Alternatives;
  /** The bodies of the capturing groups, by number. */
  groups: Map<number, Alternatives>;
}

/** Python's own verdict, in its words, at its position in code points. */
export class PatternError extends Error {
  readonly position: number | undefined;

  constructor(message: string, position?: number) {
    super(message);
    this.position = position;
  }
}

/** A valid pattern that JavaScript cannot match the way Python does. */
export class Untranslatable extends Error {}

export function literal(code: number, flags: Flags): RegexNode {
  return { kind: 'set', ranges: [[code, code]], categories: [], negated: false, flags };
}

export type Width = readonly [min: number, max: number];

export function widthOf(body: Alternatives, groups: ParsedPattern['groups']): Width {
  const widths = body.map((sequence) =>
    sequence
      .map((node) => nodeWidth(node, groups))
      .reduce<Width>((sum, width) => [sum[0] + width[0], sum[1] + width[1]], [0, 0]),
  );
  return [Math.min(...widths.map(([min]) => min)), Math.max(...widths.map(([, max]) => max))];
}

// References to groups that hold references would otherwise take exponential time to measure.
const groupWidths = new WeakMap<Alternatives, Width>();

function nodeWidth(node: RegexNode, groups: ParsedPattern['groups']): Width {
  switch (node.kind) {
    case 'set':
    case 'any':
      return [1, 1];
    case 'anchor':
    case 'look':
      return [0, 0];
    case 'group':
    case 'conditional':
      return widthOf(node.body, groups);
    case 'reference': {
      const body = groups.get(node.number)!;
      if (!groupWidths.has(body)) groupWidths.set(body, widthOf(body, groups));
      return groupWidths.get(body)!;
    }
    case 'repeat': {
      const [min, max] = nodeWidth(node.item, groups);
      return [min * node.min, max === 0 || node.max === 0 ? 0 : max * node.max];
    }
  }
}

export function* nodesIn(body: Alternatives): Generator<RegexNode> {
  for (const node of body.flat()) {
    yield node;
    if ('body' in node) yield* nodesIn(node.body);
    else if (node.kind === 'repeat') yield* nodesIn([[node.item]]);
  }
}
