import { PatternError } from './syntax.ts';

/** Reads a pattern token by token. A token is one code point, or a backslash with the one after it. */
export class Cursor {
  position = 0;
  next: string | undefined;
  readonly #characters: string[];

  constructor(pattern: string) {
    this.#characters = Array.from(pattern);
    this.seek(0);
  }

  seek(position: number): void {
    const [first, second] = this.#characters.slice(position, position + 2);
    if (first === '\\' && second === undefined) throw new PatternError('bad escape (end of pattern)', position);
    this.position = position;
    this.next = first === '\\' ? first + second! : first;
  }

  take(): string | undefined {
    const token = this.next;
    if (token !== undefined) this.seek(this.position + (token[0] === '\\' ? 2 : 1));
    return token;
  }

  takeOr(message: string, position = this.position): string {
    const token = this.take();
    if (token === undefined) throw new PatternError(message, position);
    return token;
  }

  takeIf(token: string): boolean {
    return this.next === token && this.take() !== undefined;
  }

  takeWhile(allowed: RegExp, most = Infinity): string {
    let taken = '';
    while (taken.length < most && this.next?.length === 1 && allowed.test(this.next)) taken += this.take();
    return taken;
  }

  takeName(terminator: string, what: string): string {
    const start = this.position;
    let name = '';
    for (let token = this.take(); token !== terminator; token = this.take()) {
      if (token === undefined)
        throw new PatternError(name ? `missing ${terminator}, unterminated name` : `missing ${what}`, start);
      name += token;
    }
    if (!name) throw new PatternError(`missing ${what}`, start);
    return name;
  }
}
