import type { CatalogEdit } from '../../model/catalog-edit.ts';
import type { Entry } from '../../model/entry.ts';
import { pathAsWritten, showsKey, type Problems, type Spot } from '../../model/problem.ts';
import type { ToolList } from '../../model/tool-list.ts';
import type { Path } from '../../shared/json.ts';
import { unlessObstructed, type Refusal } from '../../shared/refusal.ts';
import type { Span } from '../../shared/span.ts';
import type { TextBuffer } from '../../text/buffer.ts';
import type { TextEdit } from '../../text/edits.ts';
import { EntryPool } from '../data/entry-pool.ts';
import type { Outer, Source } from '../source.ts';
import { toYamlEdits } from './edit/to-text-edits.ts';
import { pathBetween } from './nodes.ts';
import { YamlReading } from './reading.ts';
import { entriesByNode, homeOf } from './sharing.ts';

/** YAML 1.2 with merge keys. An edit reads the text again, and the entries that come out the same keep their identity. */
export class YamlSource implements Source {
  readonly problems: Problems = {
    syntaxErrors: () => this.#reading.faults,
    duplicateKeys: () => this.#findDuplicateKeys(),
    unreadTools: () => this.#reading.unreadTools,
  };
  readonly #buffer: TextBuffer;
  readonly #filePath: string;
  readonly #pool = new EntryPool();
  #latest: { reading: YamlReading; excess?: string } | undefined;

  constructor(buffer: TextBuffer, filePath: string) {
    this.#buffer = buffer;
    this.#filePath = filePath;
  }

  get #reading(): YamlReading {
    return this.#read().reading;
  }

  get lists(): readonly ToolList[] {
    return this.#reading.lists;
  }

  get outer(): Outer {
    return this.#reading.outer;
  }

  get excess(): string | undefined {
    return this.#read().excess;
  }

  get sharesText(): boolean {
    return this.#reading.values.hasAliases;
  }

  repair(): void {
    this.#latest = undefined;
  }

  /** What an alias repeats is shown at its anchor. */
  locate(spot: Spot): Span {
    const reading = this.#reading;
    const from = spot.entry ? reading.nodeOf(spot.entry) : reading.root;
    if (spot.entry && from.key && showsKey(spot)) return spanOf(from.key);
    const { node: written, missing } = reading.nearest(from, pathAsWritten(spot));
    if (spot.anchor === 'key' && missing.length === 0 && written.key) return spanOf(written.key);

    const node = reading.values.resolve(written);
    const isShownWhole = node.kind === 'scalar' && node.end > node.start && missing.length === 0;
    if (spot.anchor === 'whole' || isShownWhole) return spanOf(node);
    if (node.key && node !== from) return spanOf(node.key);
    const label = reading.values.child(node, 'name') ?? reading.values.child(node, 'type');
    return label?.kind === 'scalar' ? spanOf(label) : { start: node.memberStart, end: node.memberStart + 1 };
  }

  extentOf(entry: Entry): Span {
    const { memberStart, end } = this.#reading.nodeOf(entry);
    return { start: memberStart, end };
  }

  pathOf(entry: Entry): Path {
    return this.#reading.pathOf(entry);
  }

  edit(edits: readonly CatalogEdit[]): TextEdit[] | Refusal {
    return unlessObstructed(() => toYamlEdits(this.#buffer.text, this.#reading, edits));
  }

  #read(): { reading: YamlReading; excess?: string } {
    if (this.#latest) return this.#latest;
    const readText = (text: string): YamlReading => new YamlReading(text, this.#filePath, this.#pool);
    const reading = unlessObstructed(() => readText(this.#buffer.text));
    return (this.#latest = 'refused' in reading ? { reading: readText(''), excess: reading.refused } : { reading });
  }

  #findDuplicateKeys(): Spot[] {
    const reading = this.#reading;
    return reading.values.repeatedKeys.map((member) => {
      const home = homeOf(reading, member.parent!);
      return {
        entry: entriesByNode(reading).get(home),
        path: pathBetween(home, member),
        asWritten: true,
        span: spanOf(member.key!),
      };
    });
  }
}

function spanOf({ start, end }: Span): Span {
  return { start, end };
}
