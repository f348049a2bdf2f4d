import { pointerTo, type Document, type PlacedFinding, type Severity } from '../../../../server/src/analysis.ts';
import type { Place } from '../../../../server/src/shared/span.ts';
import { nameBeside, type Input } from '../inputs.ts';

export interface LocatedFinding {
  file: string;
  rule: string;
  severity: Severity;
  message: string;
  pointer: string;
  /** Counted from 1; a column in UTF-16 code units. */
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export interface Shown {
  located: LocatedFinding;
  finding: PlacedFinding;
  /** The file in which it stands. */
  document: Document;
  /** The file whose check gave it. */
  checked: Document;
}

export function locate(input: Input, finding: PlacedFinding): Shown {
  const { rule, severity, message, span } = finding;
  const document = input.document.fileOf(span);
  const name = nameBeside(input, document.path);
  const { start, end } = document.buffer.rangeOf(span);
  const place = {
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return {
    located: { file: name, rule: rule.id, severity, message, pointer: pointerTo(input.document, finding), ...place },
    finding,
    document,
    checked: input.document,
  };
}

/** Such as `tools.json:12:5`. */
export function describePlace(input: Input, place: Place): string {
  const document = input.document.fileOf(place);
  const { line, character } = document.buffer.rangeOf(place).start;
  return `${nameBeside(input, document.path)}:${line + 1}:${character + 1}`;
}
