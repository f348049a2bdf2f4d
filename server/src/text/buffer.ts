import { countUpTo } from '../shared/sorted.ts';
import type { Position, Range, Span } from '../shared/span.ts';

const CHUNK_LENGTH = 8192;

interface Chunk {
  text: string;
  /** The offset after each line break, found when first needed. */
  lineStarts?: number[];
}

/** Text in chunks, so that an edit copies a few kilobytes however long the file or its lines are. */
export class TextBuffer {
  length: number;
  #chunks: Chunk[];
  /** Running totals before each chunk. They reach only as far as they were needed since the last edit. */
  readonly #offsets: number[] = [0];
  readonly #lines: number[] = [0];
  #whole: string | undefined;

  constructor(text: string) {
    this.#chunks = toChunks(text);
    this.#whole = text;
    this.length = text.length;
  }

  get text(): string {
    return (this.#whole ??= this.slice(0, this.length));
  }

  slice(start: number, end: number): string {
    if (this.#whole !== undefined) return this.#whole.slice(start, end);
    const first = this.#chunkAt(start);
    const parts = this.#chunks.slice(first, this.#chunkAt(end) + 1).map((chunk) => chunk.text);
    const base = this.#offsets[first]!;
    return parts.join('').slice(start - base, end - base);
  }

  replace({ start, end }: Span, text: string): void {
    // The neighbours are cut anew too, which rejoins a CR and an LF that the edit brings together.
    const first = this.#chunkAt(Math.max(0, start - 1));
    const last = this.#chunkAt(end);
    const before = this.slice(this.#offsets[first]!, start);
    const after = this.#chunks[last]!.text.slice(end - this.#offsets[last]!);
    this.#chunks = this.#chunks.toSpliced(first, last - first + 1, ...toChunks(before + text + after));
    this.#whole = undefined;
    this.length += text.length - (end - start);
    this.#offsets.length = first + 1;
    this.#lines.length = Math.min(this.#lines.length, first + 1);
  }

  positionAt(offset: number): Position {
    const index = this.#chunkAt(offset);
    while (this.#lines.length <= index) this.#countLines();
    const base = this.#offsets[index]!;
    const starts = this.#lineStarts(index);
    const within = countUpTo(starts, offset - base);
    const line = this.#lines[index]! + within;
    return { line, character: offset - (within > 0 ? base + starts[within - 1]! : this.#lineStart(line)) };
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) };
  }

  /** A character past the end of its line stands for that end, as the protocol asks. */
  offsetAt({ line, character }: Position): number {
    const start = this.#lineStart(line);
    const next = this.#lineStart(line + 1);
    if (start + character < next - 1) return start + character;
    const lineBreak = /\r?\n$|\r$/.exec(this.slice(Math.max(start, next - 2), next));
    return Math.min(start + character, next - (lineBreak?.[0].length ?? 0));
  }

  spanOf({ start, end }: Range): Span {
    return { start: this.offsetAt(start), end: this.offsetAt(end) };
  }

  #lineStart(line: number): number {
    if (line <= 0) return 0;
    while (this.#lines.at(-1)! < line && this.#lines.length <= this.#chunks.length) this.#countLines();
    const index = countUpTo(this.#lines, line - 1) - 1;
    if (index >= this.#chunks.length) return this.length;
    while (this.#offsets.length <= index) this.#countOffsets();
    return this.#offsets[index]! + this.#lineStarts(index)[line - this.#lines[index]! - 1]!;
  }

  #chunkAt(offset: number): number {
    while (this.#offsets.at(-1)! <= offset && this.#offsets.length < this.#chunks.length) this.#countOffsets();
    return countUpTo(this.#offsets, offset) - 1;
  }

  #countOffsets(): void {
    const last = this.#offsets.length - 1;
    this.#offsets.push(this.#offsets[last]! + this.#chunks[last]!.text.length);
  }

  #countLines(): void {
    const last = this.#lines.length - 1;
    this.#lines.push(this.#lines[last]! + this.#lineStarts(last).length);
  }

  #lineStarts(index: number): number[] {
    const chunk = this.#chunks[index]!;
    return (chunk.lineStarts ??= findLineStarts(chunk.text));
  }
}

function toChunks(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  let start = 0;
  do {
    let end = text.length - start < 2 * CHUNK_LENGTH ? text.length : start + CHUNK_LENGTH;
    if (text[end - 1] === '\r' && text[end] === '\n') end++;
    chunks.push({ text: text.slice(start, end) });
    start = end;
  } while (start < text.length);
  return chunks;
}

function findLineStarts(text: string): number[] {
  const starts: number[] = [];
  const plain = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  for (let at = plain.indexOf('\n'); at >= 0; at = plain.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}
