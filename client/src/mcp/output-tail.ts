const KEPT_LENGTH = 100_000;

/** The last lines that a program wrote to one stream. None is cut, since half a credential could not be masked. */
export class OutputTail {
  text = '';
  #isInDroppedLine = false;

  add(text: string): void {
    const all = this.text + (this.#isInDroppedLine ? text.replace(/^[^\n]*/, '') : text);
    this.text = all.length > KEPT_LENGTH ? all.slice(-KEPT_LENGTH).replace(/^[^\n]*/, '') : all;
    this.#isInDroppedLine = this.text === '';
  }
}
