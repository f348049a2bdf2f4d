import { stemsOf } from '../words.ts';

export interface Term {
  /** Pairs of a document's id and how often it holds the term. */
  postings: number[];
  /** A counter for whatever is being added or removed, and 0 in between. */
  pending: number;
}

/** Keys, types and most argument names are this short, and repeat so often that they are worth remembering whole. */
const SHORT_TEXT = 24;

/** The terms of an index, and a memory of which ones a piece of text gives. */
export class Vocabulary {
  readonly #terms = new Map<string, Term>();
  readonly #termsByPiece = new Map<string, readonly Term[]>();

  get(stem: string): Term | undefined {
    return this.#terms.get(stem);
  }

  /** Counts each term of the text in its `pending`, lists those new to `seen` there, and returns how many there were. */
  count(text: string, seen: Term[]): number {
    if (text.length <= SHORT_TEXT) return this.#countPiece(text, seen);
    let total = 0;
    for (const piece of text.split(' ')) total += this.#countPiece(piece, seen);
    return total;
  }

  dropUnused(): void {
    for (const [stem, term] of this.#terms) if (term.postings.length === 0) this.#terms.delete(stem);
    this.#termsByPiece.clear();
  }

  #countPiece(piece: string, seen: Term[]): number {
    const terms = this.#termsByPiece.get(piece) ?? this.#learn(piece);
    for (const term of terms) if (term.pending++ === 0) seen.push(term);
    return terms.length;
  }

  #learn(piece: string): readonly Term[] {
    const terms: Term[] = [];
    for (const stem of stemsOf(piece)) {
      if (!this.#terms.has(stem)) this.#terms.set(stem, { postings: [], pending: 0 });
      terms.push(this.#terms.get(stem)!);
    }
    // A copy has no spare capacity, and there are tens of thousands of these.
    this.#termsByPiece.set(piece, terms.slice());
    return terms;
  }
}
