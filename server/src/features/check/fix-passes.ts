import type { Entry } from '../../model/entry.ts';
import type { Fix } from '../../rules/rule.ts';
import { toPointer } from '../../shared/json.ts';
import { Draft, type TextEdit } from '../../text/edits.ts';
import { SeparateEdits } from '../../text/separate-edits.ts';
import type { Document } from '../../workspace/document.ts';
import type { Finding } from './finding.ts';
import { editFor } from './fixes.ts';

export interface AppliedFix {
  rule: string;
  /** A JSON Pointer to the entry that it mended, which holds from pass to pass; empty outside the entries. */
  subject: string;
  title: string;
  message: string;
}

export interface Fixed {
  /** Against the document's text. */
  edits: TextEdit[];
  /** The document with the edits made. */
  result: Document;
  applied: AppliedFix[];
}

/** Picks the fix to apply to a finding, if any. */
export type FixChooser = (document: Document, finding: Finding) => Fix | undefined;

/** A fix can wait for a neighbour that touches the same text, or reveal the next fault. */
const MAX_PASSES = 25;

export function subjectOf({ source }: Document, entry: Entry | undefined): string {
  return entry ? toPointer(source.pathOf(entry)) : '';
}

/** Checks and fixes, again and again, until no fix is left. `find` gives the findings of each version. */
export function fixInPasses(
  document: Document,
  find: (version: Document) => readonly Finding[],
  choose: FixChooser,
): Fixed {
  const draft = new Draft(document.buffer.text);
  const applied: AppliedFix[] = [];
  let result = document;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const made = fixOnce(result, find(result), choose);
    if (made.edits.length === 0) break;
    draft.apply(made.edits);
    for (const fix of made.applied) applied.push(fix);
    result = document.withText(draft.text);
  }
  return { edits: draft.edits, result, applied };
}

function fixOnce(document: Document, findings: readonly Finding[], choose: FixChooser): Omit<Fixed, 'result'> {
  const separate = new SeparateEdits();
  const applied: AppliedFix[] = [];
  // Several findings can share one fix.
  const tried = new Set<Fix>();
  for (const finding of findings) {
    const fix = choose(document, finding);
    if (!fix || tried.has(fix)) continue;
    tried.add(fix);
    const made = editFor(document, finding, fix);
    if ('refused' in made || !separate.addAllOrNone(made.edits)) continue;
    applied.push({
      rule: finding.rule.id,
      subject: subjectOf(document, finding.entry),
      title: fix.title,
      message: finding.message,
    });
  }
  return { edits: separate.edits, applied };
}
