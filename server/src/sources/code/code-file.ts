import type { Tree } from 'web-tree-sitter';
import type { Span } from '../../shared/span.ts';
import type { Damage } from '../../text/changes.ts';
import { findFaults, type Fault } from './faults.ts';
import { Lowering, type LoweringRules } from './lowering.ts';
import type { Grammar } from './parser.ts';
import type { FunctionNode, Node, SourceText } from './syntax.ts';

const BLOCK = 1024;

/** The syntax of one file as it is edited. It is parsed on first use. */
export class CodeFile implements SourceText {
  readonly path: string;
  text: string;
  /** Goes up when the text changes. Nodes of an earlier version must then no longer be used. */
  version = 0;
  readonly #grammar: Grammar;
  readonly #lowering: Lowering;
  #tree: Tree | undefined;
  #root: Node | undefined;
  #faults: Fault[] | undefined;

  constructor(path: string, text: string, grammar: Grammar, rules: LoweringRules) {
    this.path = path;
    this.text = text;
    this.#grammar = grammar;
    this.#lowering = new Lowering(this, rules);
  }

  get root(): Node {
    this.#tree ??= this.#grammar.parse(this.text);
    return (this.#root ??= this.#lowering.lower(this.#tree.rootNode));
  }

  get faults(): readonly Fault[] {
    this.#tree ??= this.#grammar.parse(this.text);
    return (this.#faults ??= findFaults(this.#tree.rootNode, this.text));
  }

  bodyOf({ body }: FunctionNode): Node[] {
    if (body.statements) return body.statements;
    const parsed = this.#tree!.rootNode.namedDescendantForIndex(body.start, body.end)!;
    return (body.statements = [this.#lowering.lower(parsed)]);
  }

  /** Whether the parser found a comment within a span. */
  hasCommentIn({ start, end }: Span): boolean {
    const around = this.#tree!.rootNode.descendantForIndex(start, end)!;
    return around.descendantsOfType('comment').some(({ startIndex }) => start <= startIndex && startIndex < end);
  }

  update(text: string): void {
    if (text === this.text) return;
    if (this.#tree) {
      const damage = damageBetween(this.text, text);
      this.#tree = this.#grammar.reparse(this.#tree, this.text, text, damage);
      this.#lowering.spare = new Map();
      if (this.#root) this.#salvage(this.#root, damage, true);
    }
    this.#root = undefined;
    this.#faults = undefined;
    this.text = text;
    this.version++;
  }

  /** Moves the nodes behind an edit, and offers the outermost ones that it has left whole. */
  #salvage(part: object, damage: Damage, isOffered: boolean): void {
    const node = part as Partial<Node>;
    if (node.start !== undefined) {
      const isBefore = node.end! < damage.start;
      const isAfter = node.start > damage.end;
      if (isAfter) {
        node.start += damage.growth;
        node.end! += damage.growth;
      }
      if (isOffered && (isBefore || isAfter) && this.#lowering.reusable.has(node)) {
        this.#lowering.spare.set(node.start, node as Node);
        if (isBefore) return;
        isOffered = false;
      }
    }
    const visit = (inner: unknown): void => {
      if (typeof inner === 'object' && inner !== null && inner !== this) this.#salvage(inner, damage, isOffered);
    };
    if (Array.isArray(part)) part.forEach(visit);
    else for (const key in part) visit((part as Record<string, unknown>)[key]);
  }
}

function damageBetween(before: string, after: string): Damage {
  const shorter = Math.min(before.length, after.length);
  const growth = after.length - before.length;
  let start = 0;
  // Whole blocks compare much faster than their characters.
  while (start + BLOCK <= shorter && before.slice(start, start + BLOCK) === after.slice(start, start + BLOCK))
    start += BLOCK;
  while (start < shorter && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  let end = before.length;
  while (
    Math.min(end, end + growth) - BLOCK >= start &&
    before.slice(end - BLOCK, end) === after.slice(end + growth - BLOCK, end + growth)
  )
    end -= BLOCK;
  while (Math.min(end, end + growth) > start && before.charCodeAt(end - 1) === after.charCodeAt(end + growth - 1))
    end--;
  return { start, end, growth };
}
