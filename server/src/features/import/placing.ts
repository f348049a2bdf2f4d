// Decides which tool of the catalog each offered one is.
import { isDeepStrictEqual } from 'node:util';
import { labelOf, type Entry } from '../../model/entry.ts';
import { withPrefix } from '../../model/namespace.ts';
import { suggestPrefix, type ImportNote } from '../../shared/import.ts';
import type { JsonObject } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { LockedSource, LockedTool } from './lock.ts';
import { withoutName, type Offer } from './offers.ts';
import type { Supplier } from './suppliers.ts';

export interface Placement {
  offer: Offer;
  /** What it is to be called in the catalog. */
  name: string;
  /** Absent for a tool that is new or, if it has a record, that the author has deleted. */
  entry?: Entry | undefined;
  record?: LockedTool | undefined;
}

/** An offer that repeats another tool gets no placement. */
export function placeOffers(
  offers: readonly Offer[],
  locked: readonly LockedSource[],
  entries: ReadonlyMap<string, Entry>,
  notes: ImportNote[],
): Placement[] {
  const placer = new Placer(offers, locked, entries, notes);
  // Records come first, so that no newcomer takes the name of a tool that is still offered.
  const recorded = offers.map((offer) => placer.byOwnRecord(offer));
  return offers.flatMap((offer, index) => recorded[index] ?? placer.byName(offer) ?? []);
}

class Placer {
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #notes: ImportNote[];
  readonly #offered: Set<string>;
  readonly #suppliers: Map<LockedSource | undefined, Supplier>;
  readonly #owners = new Map<string, { source: LockedSource; record: LockedTool }>();
  /** A source may have several tools of one name, which then take its records in turn. */
  readonly #waiting: Map<LockedSource | undefined, Map<string, LockedTool[]>>;
  readonly #claimed = new Set<LockedTool>();
  readonly #placed = new Map<string, Offer>();

  constructor(
    offers: readonly Offer[],
    locked: readonly LockedSource[],
    entries: ReadonlyMap<string, Entry>,
    notes: ImportNote[],
  ) {
    this.#entries = entries;
    this.#notes = notes;
    this.#offered = new Set(offers.map(labelOf));
    this.#suppliers = new Map(offers.map(({ supplier }) => [supplier.earlier, supplier]));
    this.#waiting = new Map(locked.map((source) => [source, Map.groupBy(source.tools, (tool) => tool.nameInSource)]));
    for (const source of locked) for (const record of source.tools) this.#owners.set(record.name, { source, record });
  }

  byOwnRecord(offer: Offer): Placement | undefined {
    const { supplier, nameInSource } = offer;
    const record = this.#waiting.get(supplier.earlier)?.get(nameInSource)?.shift();
    if (!record) return undefined;
    const isNamedByPrefix = record.name === withPrefix(supplier.earlier!.prefix, nameInSource);
    return this.#place(offer, isNamedByPrefix && this.#isFree(labelOf(offer)) ? labelOf(offer) : record.name, record);
  }

  byName(offer: Offer): Placement | undefined {
    const name = labelOf(offer);
    if (this.#isFree(name)) return this.#place(offer, name);
    const owner = this.#owners.get(name);
    if (owner && this.#mayTakeOver(offer, owner.source, owner.record)) {
      const detail = `it now comes from ${offer.label}, no longer from ${owner.source.name}`;
      this.#notes.push({ kind: 'warning', subject: name, detail });
      return this.#place(offer, name, owner.record);
    }

    const alias = withPrefix(suggestPrefix(offer.label), name);
    // A catalog without a lock may hold the tool under the name that an earlier clash gave it.
    const unrecorded = (this.#offered.has(alias) ? [name] : [alias, name]).find((each) => this.#mayAdopt(offer, each));
    if (unrecorded !== undefined) return this.#place(offer, unrecorded);

    const rival = this.#placed.get(name);
    const holder = rival?.label ?? owner?.source.name ?? 'the catalog';
    const clash = (outcome: string): unknown =>
      this.#notes.push({
        kind: 'clash',
        subject: name,
        detail: `${holder} has a tool of this name, so the one from ${offer.label} ${outcome}`,
      });
    if (!offer.isCustom || isSame(offer, rival?.tool ?? owner?.record.imported)) {
      clash('was left out as a repeat');
      return undefined;
    }
    let renamed = alias;
    for (let count = 2; this.#offered.has(renamed) || !this.#isFree(renamed); count++) renamed = `${alias}_${count}`;
    clash(`is named ${quote(renamed)}`);
    return this.#place(offer, renamed);
  }

  #place(offer: Offer, name: string, record?: LockedTool): Placement {
    this.#placed.set(name, offer);
    if (record) this.#claimed.add(record);
    return { offer, name, record, entry: this.#entries.get(record?.name ?? name) };
  }

  #isFree(name: string): boolean {
    return !this.#placed.has(name) && !this.#entries.has(name) && !this.#owners.has(name);
  }

  /** Its source has been read and has it no more, or the user has given both sources one prefix. */
  #mayTakeOver({ supplier: { prefix } }: Offer, source: LockedSource, record: LockedTool): boolean {
    if (this.#claimed.has(record)) return false;
    const supplier = this.#suppliers.get(source);
    return supplier ? isSurelyGone(supplier, record) : prefix !== '' && prefix === source.prefix;
  }

  /** What a source with a record newly offers cannot have been imported, so its namesake is the author's own. */
  #mayAdopt(offer: Offer, name: string): boolean {
    const entry = this.#entries.get(name);
    if (!entry || this.#placed.has(name) || this.#owners.has(name)) return false;
    if ((entry.kind === 'custom') !== offer.isCustom) return false;
    return !offer.supplier.earlier || isSame(offer, { ...entry.tool, defer_loading: offer.tool.defer_loading });
  }
}

/** For a record that no offer has claimed. */
export function isSurelyGone({ unread }: Supplier, { nameInSource }: LockedTool): boolean {
  return !unread.has(null) && !unread.has(nameInSource);
}

function isSame({ tool }: Offer, other: JsonObject | undefined): boolean {
  const plain = (definition: JsonObject): unknown => JSON.parse(JSON.stringify(withoutName(definition)));
  return other !== undefined && isDeepStrictEqual(plain(tool), plain(other));
}
