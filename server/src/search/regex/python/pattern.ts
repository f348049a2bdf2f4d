import type { Span } from '../../../shared/span.ts';
import { isAscii } from '../../words.ts';
import { toSimpleLowerCase } from './case-folding.ts';
import { parsePattern } from './parser.ts';
import { simplify } from './simplify.ts';
import type { Alternatives } from './syntax.ts';
import { checkTranslatable } from './translatable.ts';
import { translate } from './translate.ts';

/** Python's case-insensitive `re.search`. The constructor throws `PatternError` or `Untranslatable`. */
export class PythonPattern {
  readonly #body: Alternatives;
  readonly #foldsSubject: boolean;
  #forAscii: RegExp | undefined;
  #forAny: RegExp | undefined;

  constructor(source: string) {
    const parsed = parsePattern(source);
    this.#foldsSubject = checkTranslatable(parsed);
    this.#body = simplify(parsed.body);
  }

  testAnyAscii(subjects: readonly string[]): boolean {
    const expression = (this.#forAscii ??= new RegExp(translate(this.#body, 'ascii'), this.#foldsSubject ? 'i' : ''));
    for (const subject of subjects) if (expression.test(subject)) return true;
    return false;
  }

  /** Where it matches, without any `.*` at the ends of the pattern. */
  find(text: string, from = 0): Span | undefined {
    const subject = this.#foldsSubject ? toSimpleLowerCase(text) : text;
    const expression = (this.#forAny ??= new RegExp(translate(this.#body, 'any'), 'gu'));
    expression.lastIndex = from;
    for (let found = expression.exec(subject); found; found = expression.exec(subject)) {
      // V8 also tries the middle of a surrogate pair.
      const splitsPair = found.index > 0 && subject.codePointAt(found.index - 1)! > 0xffff;
      if (!splitsPair) return { start: found.index, end: found.index + found[0].length };
      expression.lastIndex = found.index + 1;
    }
    return undefined;
  }

  test(subject: string): boolean {
    return isAscii(subject) ? this.testAnyAscii([subject]) : this.find(subject) !== undefined;
  }
}
