import type { Node as TreeNode } from 'web-tree-sitter';
import { own } from '../../shared/json.ts';
import { firstIndexWhere } from '../../shared/sorted.ts';
import type { Span } from '../../shared/span.ts';
import type { Node, SourceText, StringNode, Written } from './syntax.ts';

/** A node of the parser's own tree. */
export type Parsed = TreeNode;

type Unplaced<Each> = Each extends unknown ? Omit<Each, keyof Written> : never;

/** By the grammar's name for a node, what it means. A node that has no rule becomes `other`. */
export type LoweringRules = Record<string, (parsed: Parsed, lowering: Lowering) => Node>;

/** Deeper code, such as a generated sum of thousands of terms, would overflow the stack. */
export const MAX_NESTING = 400;

/** Turns the parser's tree of one file into nodes. */
export class Lowering {
  /** By their start, the nodes of the previous version that an edit has left whole. */
  spare = new Map<number, Node>();
  /** The grammar's type of each node that may be used again. */
  readonly reusable = new WeakMap<object, number>();
  /** Where half-typed code was closed or blanked out for the parser. They are sorted and lie apart. */
  patches: readonly Span[] = [];
  readonly #file: SourceText;
  readonly #rules: LoweringRules;
  #depth = 0;

  constructor(file: SourceText, rules: LoweringRules) {
    this.#file = file;
    this.#rules = rules;
  }

  lower(parsed: Parsed): Node {
    if (this.#depth >= MAX_NESTING) return { ...this.other(parsed, []), isTooNested: true };
    this.#depth++;
    const node = own(this.#rules, parsed.type)?.(parsed, this) ?? this.other(parsed, this.children(parsed));
    this.#depth--;
    return node;
  }

  /** A half-typed node may lack any field. */
  field(parsed: Parsed, name: string): Node {
    return this.optional(parsed, name) ?? this.other(parsed, []);
  }

  optional(parsed: Parsed, name: string): Node | undefined {
    const child = parsed.childForFieldName(name);
    return child ? this.lower(child) : undefined;
  }

  first(parsed: Parsed): Node {
    const [child] = partsOf(parsed);
    return child ? this.lower(child) : this.other(parsed, []);
  }

  /** Walking the parser's tree is the slow part of an edit, so members that it has not touched are used again. */
  children(parsed: Parsed): Node[] {
    return partsOf(parsed).map((child) => {
      const spare = this.spare.get(child.startIndex);
      const isSound = this.isSound(child);
      if (spare && isSound && spare.end === child.endIndex && this.reusable.get(spare) === child.typeId) return spare;
      const node = this.lower(child);
      if (isSound) this.reusable.set(node, child.typeId);
      return node;
    });
  }

  make<const Fields extends Unplaced<Node>>(parsed: Parsed, fields: Fields): Fields & Written {
    const node = fields as Fields & Written;
    node.file = this.#file;
    node.start = parsed.startIndex;
    node.end = parsed.endIndex;
    return node;
  }

  /** For a node whose value is in doubt if its own punctuation is. */
  makeChecked<const Fields extends Unplaced<Node>>(parsed: Parsed, fields: Fields): Fields & Written {
    const node = this.make(parsed, fields);
    if (this.isSound(parsed)) return node;
    const parts = partsOf(parsed).map(spanOf);
    const isPatched = overlapping(this.patches, spanOf(parsed)).some((patch) => overlapping(parts, patch).length === 0);
    if (isPatched || parsed.children.some((child) => child.isError || child.isMissing)) node.isBroken = true;
    return node;
  }

  /** Whether all of it was parsed as it is written. */
  isSound(parsed: Parsed): boolean {
    return !parsed.hasError && (this.patches.length === 0 || overlapping(this.patches, spanOf(parsed)).length === 0);
  }

  other(parsed: Parsed, children: Node[]): Node {
    return this.make(parsed, { kind: 'other', children });
  }

  name(parsed: Parsed, name = this.textOf(parsed)): Node {
    return this.make(parsed, { kind: 'name', name });
  }

  /** A key or a name that stands without quotes. */
  word(parsed: Parsed, word = this.textOf(parsed)): StringNode {
    return this.make(parsed, { kind: 'string', parts: [word], quote: '', prefix: '' });
  }

  declare(parsed: Parsed, name: string, value: Node): Node {
    return this.make(parsed, { kind: 'assign', target: this.name(parsed, name), value, declares: true });
  }

  /** With the token `delegation`, it passes on the items of its value. */
  yield(parsed: Parsed, delegation: string): Node {
    const [value] = this.children(parsed);
    const delegates = value !== undefined && parsed.child(1)?.type === delegation;
    return this.make(parsed, {
      kind: 'yield',
      value: delegates ? this.make(parsed, { kind: 'spread', value }) : value,
    });
  }

  textOf(parsed: Parsed | null | undefined): string {
    return parsed ? this.#file.text.slice(parsed.startIndex, parsed.endIndex) : '';
  }
}

function spanOf({ startIndex, endIndex }: Parsed): Span {
  return { start: startIndex, end: endIndex };
}

/** Of spans that are sorted and lie apart. */
function overlapping(spans: readonly Span[], { start, end }: Span): Span[] {
  return spans.slice(
    firstIndexWhere(spans.length, (index) => start < spans[index]!.end),
    firstIndexWhere(spans.length, (index) => end <= spans[index]!.start),
  );
}

export function partsOf(parsed: Parsed | null | undefined): Parsed[] {
  return parsed?.namedChildren.filter(({ type }) => type !== 'comment' && type !== 'line_continuation') ?? [];
}

/** One rule for several types of node. */
export function forEach(types: string, rule: LoweringRules[string]): LoweringRules {
  return Object.fromEntries(types.split(' ').map((type) => [type, rule]));
}
