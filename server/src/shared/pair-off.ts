export interface Pairing<Item> {
  /** In the order of the later list. */
  pairs: [before: Item, after: Item][];
  gone: Item[];
  come: Item[];
}

/** Pairs items with equal keys, in order. Each kind of key is tried on what the earlier ones left; no key is no match. */
export function pairOff<Item extends object>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => string | undefined)[],
): Pairing<Item> {
  const gone = new Set(before);
  const partners = new Map<Item, Item>();
  for (const keyOf of keys) {
    const waiting = Map.groupBy([...gone].reverse(), keyOf);
    waiting.delete(undefined);
    for (const item of after) {
      const partner = partners.has(item) ? undefined : waiting.get(keyOf(item))?.pop();
      if (!partner) continue;
      partners.set(item, partner);
      gone.delete(partner);
    }
  }
  return {
    pairs: after.filter((item) => partners.has(item)).map((item) => [partners.get(item)!, item]),
    gone: [...gone],
    come: after.filter((item) => !partners.has(item)),
  };
}
