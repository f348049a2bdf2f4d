import { firstError } from '../../catalog/syntax-errors.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const syntaxError: Rule = {
  id: 'syntax-error',
  severity: 'error',
  summary: 'The text is not valid JSON.',
  why: 'Nothing can be sent from such a file. Comments are allowed, and so are trailing commas in a `.jsonc` file. In an editor, its own JSON support reports these instead.',
  source: SOURCES.json,
  samples: { bad: '[{ "name": "track_parcel" "input_schema": { "type": "object" } }]', good: [tool()] },
  checkFile({ source, fileName, report }): void {
    const { list, frame, buffer } = source;
    const reportAt = (start: number, problem: string): void =>
      report({
        path: [],
        span: { start, end: Math.min(start + 1, buffer.length) },
        message: `This is not valid JSON: ${problem}.`,
      });
    const reportComma = (base: number, offset: number | undefined): void => {
      if (offset !== undefined && !fileName.endsWith('.jsonc')) reportAt(base + offset, 'nothing follows this comma');
    };

    source.entries.forEach(({ slot, kind }, index) => {
      const start = list!.slotStart(index);
      const needsComma = index > 0 && list!.place.layout !== 'lines';
      if (slot.hasComma !== needsComma && source.entries[index - 1]?.kind !== 'broken') {
        reportAt(
          start + slot.memberAt,
          needsComma ? 'a comma is missing before this' : 'there is a comma too many before this',
        );
      }
      if (kind !== 'broken') return reportComma(start, slot.trailingComma);
      const member = list!.memberSpan(index);
      const opener = list!.place.layout === 'map' ? '{' : '';
      const { offset, problem } = firstError(opener + buffer.slice(member.start, member.end));
      reportAt(member.start + offset - opener.length, problem);
    });
    if (list) reportComma(list.slotStart(list.entries.length), list.end.trailingComma);

    const inFile = (offset: number): number => source.fromFrame({ start: offset, end: offset }).start;
    if (frame.value !== undefined) return reportComma(0, frame.trailingComma && inFile(frame.trailingComma));
    const isCutOff = list?.closerAt === buffer.length && source.entries.at(-1)?.kind === 'broken';
    const { offset, problem } = firstError(frame.text);
    if (!isCutOff) reportAt(inFile(offset), problem);
  },
};
