// Which of the places that could not be read bear on tools.
import { isDeepStrictEqual } from 'node:util';
import type { UnreadCode } from '../../model/problem.ts';
import { countUpTo } from '../../shared/sorted.ts';
import type { Span } from '../../shared/span.ts';
import { MAX_NESTING } from './lowering.ts';
import type { Module } from './modules.ts';
import type { Fault, Node } from './syntax.ts';
import type { Definition } from './tools/gather.ts';
import { nodesOf } from './tools/origins.ts';

const HALF_TYPED = 'Toolwright cannot parse the code here, so a tool may be missing or only partly read.';
const TOO_NESTED = `The code here is nested deeper than Toolwright's limit of ${MAX_NESTING} levels.`;

/** What is left of a sign of tools when the punctuation around it is wrong. */
const TRACE_OF_TOOLS = /\btools?\b(?!['"/])|Tool\b|_tool\b|\bdescription\b/;

/**
 * The first reason to doubt what a module has shown. The grammars lack some valid syntax, so a fault counts only if it
 * is near a sign of tools or one of `partsOfTools`.
 */
export function findUnread(module: Module, partsOfTools: () => readonly Node[]): UnreadCode | undefined {
  const { file, language, excess, evaluation } = module;
  const at = (start: number, reason: string): UnreadCode => ({
    place: { file: file.path, start, end: start + 1 },
    reason,
  });
  if (excess) return at(0, excess);
  if (evaluation.tooNested) return at(evaluation.tooNested.start, TOO_NESTED);
  if (file.faults.length === 0) return undefined;

  const starts = Uint32Array.from(partsOfTools(), ({ start }) => start).sort();
  const bearsOnTools = ({ reach }: Fault, index: number): boolean => {
    if (!reach) return true;
    // One long statement may have thousands of faults.
    if (isDeepStrictEqual(reach, file.faults[index - 1]?.reach)) return false;
    const holdsPart = countUpTo(starts, reach.end - 1) > countUpTo(starts, reach.start - 1);
    const text = file.text.slice(reach.start, reach.end);
    return holdsPart || TRACE_OF_TOOLS.test(text) || language.mark.test(text);
  };
  const fault = file.faults.find(bearsOnTools);
  return fault && at(fault.start, HALF_TYPED);
}

/** Whether the parser has failed within a tool's own code, rather than in a function that it is given. */
export function isGarbled({ sighting, extent }: Definition, faults: readonly Fault[]): boolean {
  const holdsPart = (reach: Span): boolean =>
    [...nodesOf(sighting)].some((node) => node.file === extent.file && startsIn(reach, node));
  return faults.some(({ start, end, reach }) => reach && start < extent.end && extent.start < end && holdsPart(reach));
}

function startsIn(outer: Span, { start }: Span): boolean {
  return outer.start <= start && start < outer.end;
}
