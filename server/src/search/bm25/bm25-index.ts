// The constants and the formula are fitted to recorded searches. They are here to predict the server, faults included.
import type { Entry } from '../../model/entry.ts';
import { diffLists } from '../../shared/list-diff.ts';
import { isSearchable } from '../fields.ts';
import { unknownWordsOf, visitRankedText } from './stand-in.ts';
import { Vocabulary, type Term } from './vocabulary.ts';

const K1 = 1.5;
const B = 0.75;
const INDEXED_PER_STEP = 20;
/** Every half-typed word adds a term, so unused ones are swept out after this many changed tools. */
const SWEEP_AFTER = 2000;

interface Doc {
  id: number;
  entry: Entry;
  position: number;
  terms: Term[];
}

export interface Scored {
  entry: Entry & { name: string };
  /** Its index in the catalog. */
  position: number;
  score: number;
}

/** An inverted index that follows a changing list of entries, indexing only those it has not seen. */
export class Bm25Index {
  readonly #docs = new Map<Entry, Doc>();
  readonly #terms = new Vocabulary();
  #byId: (Doc | undefined)[] = [];
  #freeIds: number[] = [];
  #lengths: number[] = [];
  #totalLength = 0;
  #entries: readonly Entry[] = [];
  readonly #unindexed: Doc[] = [];
  #removedSinceSweep = 0;
  #scored: { query: string; total: number } | undefined;
  readonly #weights = new Map<readonly number[], number[]>();
  #scores = new Float64Array(0);
  #touched = new Int32Array(0);

  get averageLength(): number {
    return this.#totalLength / this.#docs.size;
  }

  /** May be dropped at any step; the next sync goes on from there. */
  *syncInSteps(entries: readonly Entry[]): Generator<void> {
    for (let count = 1; ; count++) {
      // Another caller may have synced to another list since the last step.
      if (this.#entries !== entries) this.#follow(entries);
      const doc = this.#unindexed.pop();
      if (!doc) return;
      if (this.#byId[doc.id] === doc) this.#fill(doc);
      if (count % INDEXED_PER_STEP === 0) yield;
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
      .map((id) => ({
        entry: this.#byId[id]!.entry as Scored['entry'],
        position: this.#byId[id]!.position,
        score: scores[id]!,
      }));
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
    const scores = this.#scores;
    const touched = this.#touched;
    let better = 0;
    let tiedAhead = 0;
    let tiedBehind = 0;
    for (let index = 0; index < total; index++) {
      const id = touched[index]!;
      if (scores[id]! < score) continue;
      if (scores[id]! > score) better++;
      else if (this.#byId[id]!.position < doc.position) tiedAhead++;
      else if (id !== doc.id) tiedBehind++;
    }
    return { rank: 1 + better + tiedAhead, tiedAhead, tiedBehind };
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

  #rarity(holders: number): number {
    return Math.log(1 + (this.#docs.size - holders + 0.5) / (holders + 0.5));
  }

  /** Fills the scores, and returns how many documents have one. */
  #score(stems: readonly string[]): number {
    // An explanation asks several things about one query.
    const query = stems.join(' ');
    if (this.#scored?.query === query) return this.#scored.total;
    if (this.#scores.length < this.#byId.length) {
      this.#scores = new Float64Array(this.#byId.length + 64);
      this.#touched = new Int32Array(this.#scores.length);
    }
    const scores = this.#scores.fill(0);
    const touched = this.#touched;
    let total = 0;
    for (const stem of stems) {
      const postings = this.#terms.get(stem)?.postings ?? [];
      const weights = this.#weightsOf(postings);
      for (let at = 0; at < weights.length; at++) {
        const id = postings[2 * at]!;
        if (scores[id] === 0) touched[total++] = id;
        scores[id]! += weights[at]!;
      }
    }
    this.#scored = { query, total };
    return total;
  }

  /** Kept until the next change: checking every tool's name asks for `get` and `list` thousands of times. */
  #weightsOf(postings: readonly number[]): number[] {
    const known = this.#weights.get(postings);
    if (known) return known;
    const rarity = this.#rarity(postings.length / 2);
    const average = this.averageLength;
    const weights: number[] = [];
    for (let at = 0; at < postings.length; at += 2)
      weights.push(weigh(rarity, postings[at + 1]!, this.#lengths[postings[at]!]! / average));
    if (weights.length > 100) this.#weights.set(postings, weights);
    return weights;
  }

  #follow(entries: readonly Entry[]): void {
    const { start, removed, added } = diffLists(this.#entries, entries);
    const staying = new Set(added);
    this.#remove(removed.flatMap((entry) => (staying.has(entry) ? [] : (this.#docs.get(entry) ?? []))));
    const end = removed.length === added.length ? start + added.length : entries.length;
    for (let position = end - 1; position >= start; position--) {
      const entry = entries[position]!;
      const doc = this.#docs.get(entry) ?? (isSearchable(entry) ? this.#register(entry) : undefined);
      if (doc) doc.position = position;
    }
    this.#entries = entries;
    this.#scored = undefined;
    this.#weights.clear();
  }

  #register(entry: Entry): Doc {
    const doc = { id: this.#freeIds.pop() ?? this.#byId.length, entry, position: 0, terms: [] };
    this.#docs.set(entry, doc);
    this.#byId[doc.id] = doc;
    this.#lengths[doc.id] = 0;
    this.#unindexed.push(doc);
    return doc;
  }

  #fill({ id, entry, terms }: Doc): void {
    let length = unknownWordsOf(entry);
    visitRankedText(entry, (text) => (length += this.#terms.count(text, terms)));
    for (const term of terms) {
      term.postings.push(id, term.pending);
      term.pending = 0;
    }
    this.#lengths[id] = length;
    this.#totalLength += length;
  }

  #remove(docs: readonly Doc[]): void {
    const affected: Term[] = [];
    for (const { id, entry, terms } of docs) {
      for (const term of terms) if (term.pending++ === 0) affected.push(term);
      this.#docs.delete(entry);
      this.#byId[id] = undefined;
      this.#freeIds.push(id);
      this.#totalLength -= this.#lengths[id]!;
    }
    const byId = this.#byId;
    for (const term of affected) {
      const { postings } = term;
      // From the end, where the tool that is being typed in was put last.
      for (let at = postings.length - 2; term.pending > 0; at -= 2) {
        if (byId[postings[at]!] !== undefined) continue;
        postings.copyWithin(at, postings.length - 2);
        postings.length -= 2;
        term.pending--;
      }
    }
    this.#removedSinceSweep += docs.length;
    if (this.#removedSinceSweep <= SWEEP_AFTER) return;
    this.#terms.dropUnused();
    this.#removedSinceSweep = 0;
  }
}

function weigh(rarity: number, count: number, relativeLength: number): number {
  return (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));
}
