import type { Entry, WrittenEntry } from '../../model/entry.ts';
import type { SyntaxFault } from '../../model/problem.ts';
import { entriesOf, pathInList, type ToolList } from '../../model/tool-list.ts';
import { followPath, type Path, type Reached } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { Span } from '../../shared/span.ts';
import { columnOf } from '../../text/lines.ts';
import { belongsToAgent } from '../data/agents.ts';
import type { EntryPool } from '../data/entry-pool.ts';
import { ListFinder, type FoundList } from '../data/find-lists.ts';
import type { Outer } from '../source.ts';
import { documentList, skipBlank, type YamlNode } from './nodes.ts';
import { parseLeniently } from './recovery.ts';
import { isMerge, Values } from './values.ts';

/** The lists of one version of a YAML text, and where each value is written. Throws an `Obstacle` past a limit. */
export class YamlReading {
  readonly lists: readonly ToolList[];
  readonly outer: Outer;
  readonly faults: readonly SyntaxFault[];
  readonly unreadTools: readonly Path[];
  readonly values: Values;
  /** The only document, or a list of them. */
  readonly root: YamlNode;
  readonly #text: string;
  readonly #blanked: readonly Span[];
  readonly #paths = new Map<Entry, Path>();

  constructor(original: string, filePath: string, pool: EntryPool) {
    const { text, roots, faults, blanked } = parseLeniently(original);
    this.#text = text;
    this.#blanked = blanked;
    this.values = new Values(roots);
    this.root = roots.length === 1 ? roots[0]! : documentList(roots);
    const { documents, unresolvedAliases } = this.values;
    const value = documents.length > 1 ? [...documents] : (documents[0] ?? null);

    const found = new ListFinder(filePath).inDocuments(documents);
    const lists = pool.toLists(found.lists.map((list) => this.#withGaps(list)));
    for (const list of lists)
      list.entries.forEach((entry, index) => this.#paths.set(entry, pathInList(list, entry, index)));
    this.lists = lists.filter((list) => !belongsToAgent(list, value));
    this.unreadTools = found.unreadTools;

    // An anchor may only be missing because its line is blanked.
    this.faults = faults.length > 0 ? faults : unresolvedAliases.map(toAliasFault);
    const broken = entriesOf(lists).filter(({ kind }) => kind === 'broken');
    const isInEntries = blanked.every((span) => broken.some((entry) => this.#holds(this.nodeOf(entry), span)));
    this.outer = {
      value: isInEntries ? value : undefined,
      draft: value,
      fault: isInEntries ? undefined : faults[0],
      unknown: this.#unknownIn(this.root),
    };
  }

  get entries(): Iterable<Entry> {
    return this.#paths.keys();
  }

  pathOf(entry: Entry): Path {
    return this.#paths.get(entry)!;
  }

  /** As it stands in its list, where it may be an alias. */
  nodeOf(entry: Entry): YamlNode {
    return this.nearest(this.root, this.pathOf(entry)).node;
  }

  /** What it reaches may be an alias. */
  nearest(from: YamlNode, path: Path): Reached<YamlNode> {
    return followPath(from, path, (node, step) => this.values.child(node, step));
  }

  #withGaps(list: FoundList): FoundList {
    if (this.#blanked.length === 0 && this.values.unknown.size === 0) return list;
    const items = list.items.map(({ value, key }, index): WrittenEntry => {
      const { node } = this.nearest(this.root, list.layout === 'single' ? [] : [...list.path, key ?? index]);
      const isBroken = this.#blanked.some((span) => this.#holds(node, span));
      const unknown = this.#unknownIn(node);
      return isBroken ? { key, value: undefined } : { key, value, unknown: unknown.length > 0 ? unknown : undefined };
    });
    return { ...list, items };
  }

  /** What is blanked after the last token of a member belongs to it, if it is indented further. */
  #holds({ memberStart, end }: YamlNode, { start }: Span): boolean {
    if (start < end) return start >= memberStart;
    return start < skipBlank(this.#text, end) && columnOf(this.#text, start) > columnOf(this.#text, memberStart);
  }

  #unknownIn(node: YamlNode): Path[] {
    const { values } = this;
    if (values.unknown.size === 0) return [];
    const written = values.resolve(node);
    const isUntold = (each: YamlNode): boolean => values.unknown.has(values.resolve(each));
    if (isUntold(node) || written.children.some((child) => isMerge(child) && isUntold(child))) return [[]];
    return [...values.members(node)].flatMap(([step, child]) => this.#unknownIn(child).map((path) => [step, ...path]));
  }
}

function toAliasFault({ start, text }: YamlNode): SyntaxFault {
  return { offset: start, problem: `no finished value before this has the anchor ${quote(text)}` };
}
