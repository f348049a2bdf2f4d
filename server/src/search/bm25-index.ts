// The constants and the formula are fitted to recorded searches. They are here to predict the server, faults included.
import type { Entry } from '../catalog/entry.ts';
import { isSearchable, visitFields } from './fields.ts';
import { stemOf, wordsOf } from './words.ts';

const K1 = 1.2;
const B = 0.75;
/** Keys, types and most argument names are this short, and repeat so often that they are worth remembering whole. */
const SHORT_TEXT = 24;
const INDEXED_PER_STEP = 20;
/** Every half-typed word adds a term, so unused ones are swept out after this many. */
const SWEEP_AFTER = 20_000;

interface Term {
  stem: string;
  /** Pairs of a document's id and how often it holds the term. */
  postings: number[];
  pending: number;
}

interface Doc {
  id: number;
  entry: Entry;
  position: number;
  terms: Term[];
  seenIn: number;
}

export interface Scored {
  entry: Entry & { name: string };
  score: number;
}

/** An inverted index that follows a changing list of entries, indexing only those it has not seen. */
export class Bm25Index {
  readonly #docs = new Map<Entry, Doc>();
  readonly #terms = new Map<string, Term>();
  readonly #termsByText = new Map<string, readonly Term[]>();
  #byId: (Doc | undefined)[] = [];
  #freeIds: number[] = [];
  #lengths: number[] = [];
  #totalLength = 0;
  #entries: readonly Entry[] | undefined;
  #round = 0;
  #removedSinceSweep = 0;
  #scored: { query: string; round: number; total: number } | undefined;
  #scores = new Float64Array(0);
  #touched = new Int32Array(0);

  get averageLength(): number {
    return this.#totalLength / this.#docs.size;
  }

  sync(entries: readonly Entry[]): this {
    const steps = this.syncInSteps(entries);
    while (!steps.next().done);
    return this;
  }

  /** May be dropped at any step; the next sync goes on from there. */
  *syncInSteps(entries: readonly Entry[]): Generator<void> {
    while (this.#entries !== entries) {
      const round = ++this.#round;
      this.#entries = undefined;
      for (const [count, position] of this.#dropStale(entries).entries()) {
        this.#add(entries[position]!, position);
        if (count % INDEXED_PER_STEP === INDEXED_PER_STEP - 1) yield;
        if (this.#round !== round) break;
      }
      if (this.#round === round) this.#entries = entries;
    }
  }

  /** The best `limit`, ties in the order of the list, and how many score at all. */
  search(stems: readonly string[], limit: number): { best: Scored[]; total: number } {
    const total = this.#score(stems);
    const scores = this.#scores;
    const order = (a: number, b: number): number =>
      scores[b]! - scores[a]! || this.#byId[a]!.position - this.#byId[b]!.position;
    let ids: number[] = [];
    let worst: number | undefined;
    for (let index = 0; index < total; index++) {
      const id = this.#touched[index]!;
      if (worst !== undefined && (scores[id]! < scores[worst]! || order(id, worst) > 0)) continue;
      if (ids.push(id) < 2 * limit + 16) continue;
      ids = ids.sort(order).slice(0, limit);
      worst = ids.at(-1);
    }
    const best = ids
      .sort(order)
      .slice(0, limit)
      .map((id) => ({ entry: this.#byId[id]!.entry as Scored['entry'], score: scores[id]! }));
    return { best, total };
  }

  /** Nothing if the entry scores zero. `tiedAhead` counts the equal scores that stand before it in the list. */
  standing(
    stems: readonly string[],
    entry: Entry,
  ): { rank: number; tiedAhead: number; tiedBehind: number } | undefined {
    const total = this.#score(stems);
    const doc = this.#docs.get(entry);
    const score = doc ? this.#scores[doc.id]! : 0;
    if (!doc || score === 0) return undefined;
    const standing = { rank: 1, tiedAhead: 0, tiedBehind: 0 };
    for (let index = 0; index < total; index++) {
      const id = this.#touched[index]!;
      if (this.#scores[id]! > score) standing.rank++;
      else if (this.#scores[id] === score && id !== doc.id)
        standing[this.#byId[id]!.position < doc.position ? 'tiedAhead' : 'tiedBehind']++;
    }
    standing.rank += standing.tiedAhead;
    return standing;
  }

  toolsWith(stem: string): number {
    return (this.#terms.get(stem)?.postings.length ?? 0) / 2;
  }

  /** What a stem adds to the score of a tool that holds it `count` times among `length` words. */
  weigh(stem: string, count: number, length: number): number {
    return weigh(this.#rarity(this.toolsWith(stem)), count, length / this.averageLength);
  }

  lengthOf(entry: Entry): number {
    return this.#lengths[this.#docs.get(entry)?.id ?? -1] ?? 0;
  }

  holds(entry: Entry, stem: string): boolean {
    const term = this.#terms.get(stem);
    return term !== undefined && this.#docs.get(entry)?.terms.includes(term) === true;
  }

  /** The stems of a text, through the index's own memory of words. */
  stemsOf(text: string): string[] {
    return wordsOf(text).flatMap((word) => this.#termsIn(word).map((term) => term.stem));
  }

  #rarity(holders: number): number {
    return Math.log(1 + (this.#docs.size - holders + 0.5) / (holders + 0.5));
  }

  /** Fills the scores, and returns how many documents have one. */
  #score(stems: readonly string[]): number {
    // An explanation asks several things about one query.
    const query = stems.join(' ');
    if (this.#scored?.query === query && this.#scored.round === this.#round) return this.#scored.total;
    if (this.#scores.length < this.#byId.length) {
      this.#scores = new Float64Array(this.#byId.length + 64);
      this.#touched = new Int32Array(this.#scores.length);
    }
    const scores = this.#scores.fill(0);
    const touched = this.#touched;
    const lengths = this.#lengths;
    const average = this.averageLength;
    let total = 0;
    for (const stem of stems) {
      const postings = this.#terms.get(stem)?.postings ?? [];
      const rarity = this.#rarity(postings.length / 2);
      for (let at = 0; at < postings.length; at += 2) {
        const id = postings[at]!;
        if (scores[id] === 0) touched[total++] = id;
        scores[id]! += weigh(rarity, postings[at + 1]!, lengths[id]! / average);
      }
    }
    this.#scored = { query, round: this.#round, total };
    return total;
  }

  /** Returns the positions of the entries that are not indexed yet. */
  #dropStale(entries: readonly Entry[]): number[] {
    const missing: number[] = [];
    let kept = 0;
    for (let position = 0; position < entries.length; position++) {
      const doc = this.#docs.get(entries[position]!);
      if (doc) {
        doc.position = position;
        doc.seenIn = this.#round;
        kept++;
      } else if (isSearchable(entries[position]!)) missing.push(position);
    }
    if (kept < this.#docs.size)
      this.#remove(this.#byId.filter((doc): doc is Doc => doc !== undefined && doc.seenIn !== this.#round));
    return missing;
  }

  #add(entry: Entry, position: number): void {
    const id = this.#freeIds.pop() ?? this.#byId.length;
    const terms: Term[] = [];
    let length = 0;
    const count = (found: readonly Term[]): void => {
      for (const term of found) if (term.pending++ === 0) terms.push(term);
      length += found.length;
    };
    visitFields(entry.tool, (text) => {
      if (text.length <= SHORT_TEXT) count(this.#termsIn(text));
      else for (const piece of text.split(' ')) count(this.#termsIn(piece));
    });
    for (const term of terms) {
      term.postings.push(id, term.pending);
      term.pending = 0;
    }
    const doc = { id, entry, position, terms, seenIn: this.#round };
    this.#docs.set(entry, doc);
    this.#byId[id] = doc;
    this.#lengths[id] = length;
    this.#totalLength += length;
  }

  #remove(docs: readonly Doc[]): void {
    const affected = new Set<Term>();
    for (const { id, entry, terms } of docs) {
      for (const term of terms) affected.add(term);
      this.#docs.delete(entry);
      this.#byId[id] = undefined;
      this.#freeIds.push(id);
      this.#totalLength -= this.#lengths[id]!;
    }
    const byId = this.#byId;
    for (const { postings } of affected) {
      for (let at = postings.length - 2; at >= 0; at -= 2) {
        if (byId[postings[at]!] !== undefined) continue;
        postings.copyWithin(at, postings.length - 2);
        postings.length -= 2;
      }
      if (postings.length === 0) this.#removedSinceSweep++;
    }
    if (this.#removedSinceSweep > SWEEP_AFTER) this.#sweep();
  }

  #sweep(): void {
    for (const [stem, term] of this.#terms) if (term.postings.length === 0) this.#terms.delete(stem);
    this.#termsByText.clear();
    this.#removedSinceSweep = 0;
  }

  #termsIn(text: string): readonly Term[] {
    let terms = this.#termsByText.get(text);
    if (terms) return terms;
    terms = wordsOf(text).flatMap((word) => {
      const stem = stemOf(word);
      if (stem === undefined) return [];
      if (!this.#terms.has(stem)) this.#terms.set(stem, { stem, postings: [], pending: 0 });
      return this.#terms.get(stem)!;
    });
    this.#termsByText.set(text, terms);
    return terms;
  }
}

function weigh(rarity: number, count: number, relativeLength: number): number {
  return (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
}
