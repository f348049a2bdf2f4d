import type { EditorSession } from './editor-session.ts';

/** In JSON, and in the code that the benchmark writes. */
const NAME = /(?:(?<=^ {4}|^ {6}|[[,]\{)"name": ?|registerTool\(|tool\(name=)"[\w-]+"/gm;

/** Breaks and mends the names of tools all over a catalog, one character at a time. */
export class Typist {
  readonly #session: EditorSession;
  readonly #names: number[];
  #strokes = 0;
  /** The last character of the name that was edited last. */
  offset = 0;

  constructor(session: EditorSession) {
    this.#session = session;
    const found = session.buffer.text.matchAll(NAME);
    this.#names = Array.from(found, (name) => name.index + name[0].length - 2).slice(1);
  }

  /** Returns whether the name is now invalid. */
  type(): boolean {
    const breaks = this.#strokes % 2 === 0;
    this.offset = this.#names[((this.#strokes++ >> 1) * 7919) % this.#names.length]!;
    this.#session.edit({ start: this.offset, end: this.offset + Number(!breaks), text: breaks ? '.' : '' });
    return breaks;
  }

  /** Fails unless the answer reflects the edit. */
  async timeEdit(): Promise<number> {
    const start = performance.now();
    const isBroken = this.type();
    const diagnostics = await this.#session.diagnostics();
    const elapsed = performance.now() - start;
    const { line, character } = this.#session.buffer.positionAt(this.offset);
    const isOnName = ({ range, code, message }: (typeof diagnostics)[number]): boolean =>
      range.start.line === line &&
      range.start.character <= character &&
      character <= range.end.character &&
      (code === 'invalid-name' || JSON.stringify(message).includes('match the pattern'));
    if (diagnostics.some(isOnName) !== isBroken)
      throw new Error(`The diagnostics do not reflect the edit on line ${line + 1}.`);
    return elapsed;
  }
}
