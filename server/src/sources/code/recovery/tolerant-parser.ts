import type { Span } from '../../../shared/span.ts';
import { applyEdits, type TextEdit } from '../../../text/edits.ts';
import type { Parsed } from '../lowering.ts';
import { IncrementalParser, type Grammar } from '../parser.ts';
import type { Fault } from '../syntax.ts';
import { findMissingCommas } from './commas.ts';
import { findFaults } from './faults.ts';
import { readLines, type Line } from './lines.ts';
import { findUnfinished } from './statements.ts';
import { findUnclosed } from './unclosed.ts';

export interface Parse {
  /** It lasts until the next parse. */
  root: Parsed;
  /** Where the parser was given something other than the text. */
  patches: readonly Span[];
  /** In the order of the text, with the patches among them. */
  faults: readonly Fault[];
}

/** Gives sorted edits that keep every offset as it is. */
type Remedy = (text: string, lines: readonly Line[], faults: readonly Fault[]) => TextEdit[];

/** Parses the versions of one file so that half-typed code spoils as little as can be. */
export class TolerantParser {
  readonly #grammar: Grammar;
  readonly #asWritten: IncrementalParser;
  /** An unclosed quote makes the trees differ widely, so each has a parser that follows the edits by itself. */
  readonly #remedies: { find: Remedy; parser: IncrementalParser }[];
  /** Whether each statement of the last version parses by itself. */
  #verdicts = new Map<string, boolean>();

  constructor(grammar: Grammar) {
    const remedies: Remedy[] = [findUnclosed, findMissingCommas];
    if (grammar.endsStatementsWithLines) remedies.push((text, lines, faults) => this.#unfinished(text, lines, faults));
    this.#grammar = grammar;
    this.#asWritten = new IncrementalParser(grammar);
    this.#remedies = remedies.map((find) => ({ find, parser: new IncrementalParser(grammar) }));
  }

  parse(written: string): Parse {
    let text = written;
    let root = this.#asWritten.parse(text);
    let faults = findFaults(root, text);
    let patches: Span[] = [];
    let lines: Line[] | undefined;
    for (const { find, parser } of this.#remedies) {
      const edits = faults.length > 0 ? find(text, (lines ??= readLines(text, this.#grammar.tokens)), faults) : [];
      if (edits.length === 0) continue;
      const patched = applyEdits(text, edits);
      const patchedRoot = parser.parse(patched);
      const left = findFaults(patchedRoot, patched);
      // Without the parser, valid code can look unclosed, as an apostrophe in JSX does.
      if (areAllAmong(faults, left) && !hasSpread(text, faults)) continue;
      [text, root, faults, lines] = [patched, patchedRoot, left, undefined];
      patches = [...patches, ...edits.map(({ start, end }) => ({ start, end }))];
    }
    patches = merged(patches);
    return { root, patches, faults: [...faults, ...patches].sort((a, b) => a.start - b.start) };
  }

  #unfinished(text: string, lines: readonly Line[], faults: readonly Fault[]): TextEdit[] {
    if (!hasSpread(text, faults)) return [];
    const known = this.#verdicts;
    this.#verdicts = new Map();
    return findUnfinished(text, lines, (code) => {
      const verdict = known.get(code) ?? this.#verdicts.get(code) ?? this.#parses(code);
      this.#verdicts.set(code, verdict);
      return verdict;
    });
  }

  #parses(code: string): boolean {
    const tree = this.#grammar.parse(`${code}\n`);
    const { hasError } = tree.rootNode;
    tree.delete();
    return !hasError;
  }
}

/** A later remedy may blank out what an earlier one has written. */
function merged(spans: readonly Span[]): Span[] {
  const apart: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}

/** Whether the parser has skipped past the end of a line. */
function hasSpread(text: string, faults: readonly Span[]): boolean {
  return faults.some(({ start, end }) => text.slice(start, end).includes('\n'));
}

function areAllAmong(some: readonly Span[], others: readonly Span[]): boolean {
  const places = new Set(others.map(({ start, end }) => `${start} ${end}`));
  return some.every(({ start, end }) => places.has(`${start} ${end}`));
}
