import type { Target } from '../api/target.ts';
import { Catalog } from '../model/catalog.ts';
import type { Entry } from '../model/entry.ts';
import { groupLists, type CatalogParts } from '../model/grouping.ts';
import type { ToolList } from '../model/tool-list.ts';
import { Searcher } from '../search/searcher.ts';
import type { Json } from '../shared/json.ts';
import { memoize, memoizeLast } from '../shared/memo.ts';

const NO_PARTS: CatalogParts = { lists: [], envelope: undefined, isCutOff: false };

/** The catalogs of a file as it is edited. One that an edit leaves alone keeps its identity, and each keeps its index. */
export class FileCatalogs {
  all: readonly Catalog[] = [];
  /** The first with the most entries, of the requests if a data file has any. */
  main = new Catalog(NO_PARTS, { flags: {}, project: {} });
  /** By the place of their catalog in `all`. */
  readonly #searchers: Searcher[] = [];

  readonly follow = memoizeLast(
    (
      lists: readonly ToolList[],
      root: Json | undefined,
      flags: Target,
      project: Target,
      gathered?: readonly CatalogParts[],
    ) => {
      const targets = { flags, project };
      this.all = (gathered ?? groupLists(lists, root)).map((parts, index) => {
        const earlier = this.all[index];
        return earlier?.isMadeOf(parts, targets) ? earlier : new Catalog(parts, targets, earlier);
      });
      this.#searchers.length = Math.min(this.#searchers.length, this.all.length);
      const requests = gathered ? [] : this.all.filter(({ envelope }) => envelope);
      const [first = new Catalog(NO_PARTS, targets), ...others] = requests.length > 0 ? requests : this.all;
      this.main = others.reduce((most, next) => (next.entries.length > most.entries.length ? next : most), first);
      return this;
    },
  );

  searcherOf(catalog: Catalog): Searcher {
    const index = placesOf(this.all).get(catalog) ?? 0;
    const earlier = this.#searchers[index];
    return earlier?.catalog === catalog ? earlier : (this.#searchers[index] = new Searcher(catalog, earlier));
  }

  holding(entry: Entry): Catalog {
    return this.all.length === 1 ? this.main : (holdersOf(this.all).get(entry) ?? this.main);
  }
}

const placesOf = memoize((all: readonly Catalog[]) => new Map(all.map((catalog, index) => [catalog, index])));

const holdersOf = memoize(
  (all: readonly Catalog[]) =>
    new Map(all.flatMap((catalog) => catalog.entries.map((entry) => [entry, catalog] as const))),
);
