import type { Span } from '../../shared/span.ts';
import type { Damage } from '../../text/changes.ts';
import { damageBetween } from './damage.ts';
import { Lowering, type LoweringRules } from './lowering.ts';
import type { Grammar } from './parser.ts';
import { TolerantParser, type Parse } from './recovery/tolerant-parser.ts';
import type { Fault, FunctionNode, Node, SourceText } from './syntax.ts';

/** The syntax of one file as it is edited. It is parsed on first use. */
export class CodeFile implements SourceText {
  readonly path: string;
  text: string;
  /** Goes up when the text changes. Nodes of an earlier version must then no longer be used. */
  version = 0;
  readonly #parser: TolerantParser;
  readonly #lowering: Lowering;
  #parse: Parse | undefined;
  #root: Node | undefined;

  constructor(path: string, text: string, grammar: Grammar, rules: LoweringRules) {
    this.path = path;
    this.text = text;
    this.#parser = new TolerantParser(grammar);
    this.#lowering = new Lowering(this, rules);
  }

  get root(): Node {
    return (this.#root ??= this.#lowering.lower(this.#parsed.root));
  }

  get faults(): readonly Fault[] {
    return this.#parsed.faults;
  }

  bodyOf({ body }: FunctionNode): Node[] {
    if (body.statements) return body.statements;
    const parsed = this.#parsed.root.namedDescendantForIndex(body.start, body.end)!;
    return (body.statements = [this.#lowering.lower(parsed)]);
  }

  /** Whether the parser found a comment within a span. */
  hasCommentIn({ start, end }: Span): boolean {
    const around = this.#parsed.root.descendantForIndex(start, end)!;
    return around.descendantsOfType('comment').some(({ startIndex }) => start <= startIndex && startIndex < end);
  }

  update(text: string): void {
    if (text === this.text) return;
    this.#lowering.spare = new Map();
    if (this.#root) this.#salvage(this.#root, damageBetween(this.text, text), true);
    this.#parse = undefined;
    this.#root = undefined;
    this.text = text;
    this.version++;
  }

  get #parsed(): Parse {
    if (!this.#parse) {
      this.#parse = this.#parser.parse(this.text);
      this.#lowering.patches = this.#parse.patches;
    }
    return this.#parse;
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
