import { YAMLException } from 'js-yaml';
import { followPath, type Json, type Path, type Reached } from '../../../shared/json.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import type { Span } from '../../../shared/span.ts';
import { lineEnd } from '../../../text/lines.ts';
import { parseNodes, type YamlNode } from '../nodes.ts';
import { scalarOf } from '../values.ts';

export const UNWRITABLE = 'This change cannot be written into the YAML without changing more. Make it by hand.';

/** A piece of YAML that is read by itself. Its aliases and merge keys are left as they are written. */
export class Fragment {
  readonly text: string;
  readonly root: YamlNode;
  readonly value: Json;
  /** Every node and key, in the order of the text. */
  readonly nodes: readonly YamlNode[];

  /** Throws an `Obstacle` if the text is no YAML. */
  constructor(text: string) {
    const [root, another] = parseOrObstruct(text);
    if (!root || another) throw new Obstacle(UNWRITABLE);
    this.text = text;
    this.root = root;
    this.value = writtenValue(root);
    this.nodes = nodesUnder(root, []);
  }

  get comments(): (Span & { text: string })[] {
    const { text } = this;
    const found: (Span & { text: string })[] = [];
    const tokens = this.nodes.filter(({ kind }) => kind === 'scalar' || kind === 'alias');
    let at = 0;
    for (const { start, end, opener } of [...tokens, { start: text.length, end: text.length, opener: '' }]) {
      // A comment may follow the `|` or `>` that opens a string.
      const gapEnd = opener === '|' || opener === '>' ? lineEnd(text, start) : start;
      for (const { 0: comment, index } of text.slice(at, gapEnd).matchAll(/#[^\r\n]*/g))
        found.push({ start: at + index, end: at + index + comment.length, text: comment });
      at = Math.max(at, end);
    }
    return found;
  }

  nearest(path: Path): Reached<YamlNode> {
    return followPath(this.root, path, childAt);
  }

  find(path: Path): YamlNode | undefined {
    const { node, missing } = this.nearest(path);
    return missing.length === 0 ? node : undefined;
  }
}

export function childAt({ kind, children }: YamlNode, step: string | number): YamlNode | undefined {
  return kind === 'map' ? children.findLast(({ key }) => key!.text === String(step)) : children[Number(step)];
}

export function writtenValue(node: YamlNode): Json {
  if (node.kind === 'alias') return `*${node.text}`;
  if (node.kind === 'scalar') return scalarOf(node);
  if (node.kind === 'list') return node.children.map(writtenValue);
  return Object.fromEntries(node.children.map((child) => [child.key!.text, writtenValue(child)]));
}

function nodesUnder(node: YamlNode, found: YamlNode[]): YamlNode[] {
  if (node.key) found.push(node.key);
  found.push(node);
  for (const child of node.children) nodesUnder(child, found);
  return found;
}

function parseOrObstruct(text: string): YamlNode[] {
  try {
    return parseNodes(text);
  } catch (error) {
    throw error instanceof YAMLException ? new Obstacle(UNWRITABLE) : error;
  }
}
