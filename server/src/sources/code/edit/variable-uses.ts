// A constant in a description may also be an address or a table's name to the program, which a change would break.
import { memoize } from '../../../shared/memo.ts';
import { quote } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import type { PackageReading } from '../package-reading.ts';
import type { SourceText } from '../syntax.ts';

/** It holds a description wherever it is used, and the same word is a key in every tool. */
const NAMED_AS_DESCRIPTION = /^_*(?:desc|description|doc)_*$/;
const WORD = /(\.)?([A-Za-z_$][\w$]*)(?=(\s*(?::[^=\n]{1,60})?=(?![=>]))?)/g;

interface Mentions {
  assignments: number;
  /** Such as `names.BASE`. */
  afterDot: number;
  others: number;
}

const mentionsIn = memoize(({ text }: SourceText) => {
  const byName = new Map<string, Mentions>();
  for (const [, dot, name, equals] of text.matchAll(WORD)) {
    if (!byName.has(name!)) byName.set(name!, { assignments: 0, afterDot: 0, others: 0 });
    byName.get(name!)![equals ? 'assignments' : dot ? 'afterDot' : 'others']++;
  }
  return byName;
});

/** Goes by the name alone, since the code that handles a call is never evaluated. */
export function requireSoleUse(reading: PackageReading, variable: string, home: SourceText, usesInTool: number): void {
  if (NAMED_AS_DESCRIPTION.test(variable)) return;
  const usesIn = (file: SourceText): number => {
    const { assignments = 0, afterDot = 0, others = 0 } = mentionsIn(file).get(variable) ?? {};
    if (file === home) return afterDot + others;
    // Another file has either a variable of its own by that name, or one mention in an import.
    return assignments > 0 ? 0 : afterDot + Math.max(0, others - 1);
  };
  const uses = reading.files.filter(({ text }) => text.includes(variable)).reduce((sum, file) => sum + usesIn(file), 0);
  if (uses > usesInTool)
    throw new Obstacle(`That text is in ${quote(variable)}, which other code uses too, so it must be changed by hand.`);
}
