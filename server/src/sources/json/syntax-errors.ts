import { parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { SyntaxFault } from '../../model/problem.ts';
import type { TextBuffer } from '../../text/buffer.ts';
import { scanValue, skipTrivia } from './scanner.ts';
import type { Skeleton } from './skeleton.ts';
import type { SlotList } from './slot-list.ts';

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a key in double quotes should stand here',
  ValueExpected: 'a value should stand here',
  ColonExpected: 'a colon is missing before this',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'the value has already ended',
  UnexpectedEndOfComment: 'this comment is never closed',
  UnexpectedEndOfString: 'this string is not closed on its line',
  InvalidEscapeCharacter: 'this string has a backslash that needs doubling',
  InvalidCharacter: 'this string has a tab or another control character',
};

/** What a merge, or a paste from Python or from a web page, leaves behind. */
const HABITS: [token: RegExp, problem: string][] = [
  [/^(<{7}|={7}|>{7})/, 'this is the marker of a merge conflict'],
  [/^```/, 'this is a Markdown fence'],
  [/^(True|False|None)$/, "Python's True, False and None are written true, false and null"],
  [/^['‘’“”]/, 'a string needs straight double quotes'],
  [/^[\u00a0\u2000-\u200b\u3000]/, 'this is a non-breaking or invisible space; only plain ones may stand here'],
];

const TRAILING_COMMA = 'nothing follows this comma';

export function findSyntaxErrors(skeleton: Skeleton, allowsTrailingCommas: boolean): SyntaxFault[] {
  const { lists, frame, buffer } = skeleton;
  const faults = lists.flatMap((list) => faultsInList(list, buffer));
  for (const { trailingComma } of frame.documents)
    if (trailingComma !== undefined)
      faults.push({ offset: skeleton.fromFrame(trailingComma), problem: TRAILING_COMMA });

  // A file that is cut off inside an entry has only that fault.
  const last = lists.at(-1);
  const isCutOff = last?.closerAt === buffer.length && last.slots.length > 0 && last.slots.at(-1)!.value === undefined;
  const inFrame = isCutOff ? undefined : faultInFrame(skeleton);
  if (inFrame) faults.push(inFrame);
  return faults.filter(({ problem }) => problem !== TRAILING_COMMA || !allowsTrailingCommas);
}

export function faultInFrame(skeleton: Skeleton): SyntaxFault | undefined {
  const { text, brokenAt } = skeleton.frame;
  if (brokenAt === undefined) return undefined;
  const start = skeleton.frame.hasSeveral ? brokenAt : 0;
  const { offset, problem } = firstError(text.slice(start));
  return { offset: skeleton.fromFrame(start + offset), problem };
}

function faultsInList(list: SlotList, buffer: TextBuffer): SyntaxFault[] {
  const { slots, place, end } = list;
  const faults: SyntaxFault[] = [];
  const addTrailingComma = (index: number, offset: number | undefined): void => {
    if (offset !== undefined) faults.push({ offset: list.slotStart(index) + offset, problem: TRAILING_COMMA });
  };
  slots.forEach(({ hasComma, value, trailingComma }, index) => {
    const needsComma = index > 0 && place.layout !== 'lines';
    const followsBroken = index > 0 && slots[index - 1]!.value === undefined;
    if (hasComma !== needsComma && !followsBroken) {
      const problem = needsComma ? 'a comma is missing before this' : 'there is a comma too many before this';
      faults.push({ offset: list.memberSpan(index).start, problem });
    }
    if (value !== undefined) return addTrailingComma(index, trailingComma);
    const member = list.memberSpan(index);
    const opener = place.layout === 'map' ? '{' : '';
    const { offset, problem } = firstError(opener + buffer.slice(member.start, member.end));
    faults.push({ offset: member.start + offset - opener.length, problem });
  });
  addTrailingComma(slots.length, end.trailingComma);
  return faults;
}

function firstError(text: string): SyntaxFault {
  const errors: ParseError[] = [];
  // The scanner has vouched for the depth only up to where it stopped.
  parseTree(text.slice(0, scanValue(text, skipTrivia(text, 0)).end + 1000), errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return { offset: text.length, problem: 'what follows does not belong here' };
  const habit = HABITS.find(([sign]) => sign.test(text.slice(first.offset, first.offset + first.length)))?.[1];
  return {
    offset: first.offset,
    problem: habit ?? PROBLEMS[printParseErrorCode(first.error)] ?? 'this is no JSON value',
  };
}
