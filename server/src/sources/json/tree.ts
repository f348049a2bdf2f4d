import type { Spot } from '../../model/problem.ts';
import { followPath, type Path, type Reached } from '../../shared/json.ts';
import type { Span } from '../../shared/span.ts';
import { scanKey, scanValue, skipTrivia } from './scanner.ts';

export interface Node extends Span {
  /** Its key, or its index in an array. */
  step: string | number;
  keySpan: Span | undefined;
  parent: Node | undefined;
  children?: Node[];
}

/** The places of the values in intact JSON text. Only the containers on a path that is asked for are read. */
export class Tree {
  readonly text: string;
  readonly root: Node;

  constructor(text: string, start = skipTrivia(text, 0), end = scanValue(text, start).end) {
    this.text = text;
    this.root = { start, end, step: '', keySpan: undefined, parent: undefined };
  }

  /** For text that is one value and nothing else, which saves looking for its end. */
  static ofValue(text: string): Tree {
    return new Tree(text, 0, text.length);
  }

  children(node: Node): Node[] {
    return (node.children ??= this.#read(node));
  }

  /** Of duplicate keys this finds the last, which is the one that parsers keep. */
  child(node: Node, step: string | number): Node | undefined {
    const children = this.children(node);
    if (this.text[node.start] === '[') return children[Number(step)];
    return children.findLast((child) => child.step === String(step));
  }

  nearest(path: Path): Reached<Node> {
    return followPath(this.root, path, (node, step) => this.child(node, step));
  }

  find(path: Path): Node | undefined {
    const { node, missing } = this.nearest(path);
    return missing.length === 0 ? node : undefined;
  }

  isContainer(node: Node): boolean {
    return this.text[node.start] === '{' || this.text[node.start] === '[';
  }

  #read(parent: Node): Node[] {
    const { text } = this;
    const children: Node[] = [];
    if (!this.isContainer(parent)) return children;
    for (let at = skipTrivia(text, parent.start + 1); at < parent.end - 1;) {
      const member = text[parent.start] === '{' ? scanKey(text, at) : undefined;
      const start = member?.next ?? at;
      const { status, end } = scanValue(text, start);
      if (status !== 'ok') break;
      const keySpan = member && { start: at, end: member.keyEnd };
      children.push({ start, end, step: member?.key ?? children.length, keySpan, parent });
      at = skipTrivia(text, end);
      if (text[at] === ',') at = skipTrivia(text, at + 1);
    }
    return children;
  }
}

/** The smallest span that shows a path. A whole object or list would underline too much, so its key stands for it. */
export function spanToShow(tree: Tree, path: Path, anchor?: Spot['anchor']): Span {
  const { node, missing } = tree.nearest(path);
  if (anchor === 'whole') return { start: node.start, end: node.end };
  const whole = tree.isContainer(node);
  const shown = whole || missing.length > 0 || anchor === 'key' ? node.keySpan : undefined;
  if (shown) return shown;
  if (!whole) return { start: node.start, end: node.end };
  const label = tree.child(node, 'name') ?? tree.child(node, 'type');
  return label && !tree.isContainer(label)
    ? { start: label.start, end: label.end }
    : { start: node.start, end: node.start + 1 };
}
