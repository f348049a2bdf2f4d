import { CORE_SCHEMA } from 'js-yaml';
import { MAX_DEPTH, TOO_DEEP } from '../../shared/files.ts';
import { isObject, type Json, type JsonObject } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { Obstacle } from '../../shared/refusal.ts';
import type { YamlNode } from './nodes.ts';

const MAX_EXPANSION = 10_000_000;
/** What a value counts for beside its text, so that a flood of empty ones is stopped too. */
const LEAST_SIZE = 8;
const CORE_TAG = /^!(!(str|int|float|bool|null|map|seq))?$/;

const TOO_EXPANDED = `Its aliases repeat more than Toolwright's limit of ${MAX_EXPANSION / 1e6} million characters.`;

interface Expanded {
  value: Json;
  size: number;
  depth: number;
}

export function scalarOf({ text, opener, tag }: YamlNode): Json {
  return opener !== '' || tag === '!!str' || tag === '!'
    ? text
    : (CORE_SCHEMA.resolveImplicitScalarTag(text).value as Json);
}

/** The values of a file's documents, with aliases and merge keys resolved. Throws an `Obstacle` past a limit. */
export class Values {
  readonly documents: readonly Json[];
  /** What stands for a value that only the program that reads the file can tell, as `!include` does. */
  readonly unknown = new Set<YamlNode>();
  readonly unresolvedAliases: YamlNode[] = [];
  readonly repeatedKeys: YamlNode[] = [];
  readonly #targets = new Map<YamlNode, YamlNode>();
  readonly #anchors = new Map<string, Expanded & { node: YamlNode }>();
  readonly #membersOf = memoize((map: YamlNode) => this.#findMembers(map));
  #expansion = 0;

  constructor(roots: readonly YamlNode[]) {
    this.documents = roots.map((root) => {
      this.#anchors.clear();
      return this.#expand(root).value;
    });
  }

  get hasAliases(): boolean {
    return this.#targets.size > 0;
  }

  /** The node that an alias names, or else the node itself. */
  resolve(node: YamlNode): YamlNode {
    return this.#targets.get(node) ?? node;
  }

  /** As it is written, perhaps in a map that is merged in. It may be an alias. */
  child(node: YamlNode, step: string | number): YamlNode | undefined {
    const holder = this.resolve(node);
    return holder.kind === 'map' ? this.#membersOf(holder).get(String(step)) : holder.children[Number(step)];
  }

  /** By key or index, with what is merged in. */
  members(node: YamlNode): Iterable<[string | number, YamlNode]> {
    const holder = this.resolve(node);
    return holder.kind === 'map' ? this.#membersOf(holder) : holder.children.entries();
  }

  /** The maps that `<<` merges into this one. The earlier wins. */
  mergedInto(map: YamlNode): YamlNode[] {
    return map.children
      .filter(isMerge)
      .flatMap((child) => (this.resolve(child).kind === 'list' ? this.resolve(child).children : child))
      .map((merged) => this.resolve(merged))
      .filter(({ kind }) => kind === 'map');
  }

  #findMembers(map: YamlNode): Map<string, YamlNode> {
    const merged = this.mergedInto(map)
      .toReversed()
      .flatMap((other) => [...this.#membersOf(other)]);
    const own = map.children.filter((child) => !isMerge(child)).map((child) => [child.key!.text, child] as const);
    return new Map([...merged, ...own]);
  }

  #expand(node: YamlNode): Expanded {
    const expanded = node.kind === 'alias' ? this.#expandAlias(node) : this.#expandWritten(node);
    if (expanded.depth > MAX_DEPTH) throw new Obstacle(TOO_DEEP);
    if (node.tag !== undefined && !CORE_TAG.test(node.tag)) {
      this.unknown.add(node);
      expanded.value = {};
    }
    if (node.anchor !== undefined) this.#anchors.set(node.anchor, { ...expanded, node });
    return expanded;
  }

  /** An anchor counts only once its value has ended, so nothing can contain itself. */
  #expandAlias(alias: YamlNode): Expanded {
    const anchored = this.#anchors.get(alias.text);
    if (!anchored) {
      this.unresolvedAliases.push(alias);
      this.unknown.add(alias);
      return { value: {}, size: LEAST_SIZE, depth: 0 };
    }
    this.#targets.set(alias, anchored.node);
    if ((this.#expansion += anchored.size) > MAX_EXPANSION) throw new Obstacle(TOO_EXPANDED);
    return anchored;
  }

  #expandWritten(node: YamlNode): Expanded {
    if (node.kind === 'scalar') return { value: scalarOf(node), size: LEAST_SIZE + node.text.length, depth: 0 };
    let size = LEAST_SIZE;
    let depth = 0;
    const values = node.children.map((child) => {
      const keySize = child.key ? this.#expand(child.key).size : 0;
      const expanded = this.#expand(child);
      size += keySize + expanded.size;
      depth = Math.max(depth, expanded.depth);
      return expanded.value;
    });
    return { value: node.kind === 'list' ? values : this.#toObject(node.children, values), size, depth: depth + 1 };
  }

  #toObject(members: readonly YamlNode[], values: readonly Json[]): JsonObject {
    const own = new Map<string, Json | undefined>();
    const merged: JsonObject[] = [];
    members.forEach((member, index) => {
      if (isMerge(member)) return void merged.unshift(...[values[index]].flat().filter(isObject).reverse());
      if (own.has(member.key!.text)) this.repeatedKeys.push(member);
      own.set(member.key!.text, values[index]);
    });
    return Object.fromEntries(merged.length === 0 ? own : [...merged.flatMap((map) => Object.entries(map)), ...own]);
  }
}

export function isMerge({ key }: YamlNode): boolean {
  return key?.text === '<<' && key.opener === '';
}
