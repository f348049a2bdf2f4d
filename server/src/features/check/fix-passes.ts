import type { Entry } from '../../model/entry.ts';
import type { Fix } from '../../rules/rule.ts';
import { toPointer } from '../../shared/json.ts';
import { SeparateEdits } from '../../text/separate-edits.ts';
import type { Document } from '../../workspace/document.ts';
import { editsFor, versionAfter, type FileEdit } from '../writing/file-edit.ts';
import { Drafts } from './drafts.ts';
import type { Finding } from './finding.ts';
import { editsWithTwins } from './fixes.ts';

export interface AppliedFix {
  rule: string;
  /** A JSON Pointer to the entry that it mended, which holds from pass to pass; empty outside the entries. */
  subject: string;
  title: string;
  message: string;
}

export interface Fixed {
  /** Against the texts as they were. */
  fileEdits: FileEdit[];
  /** The document with the edits made. */
  result: Document;
  applied: AppliedFix[];
}

/** Picks the fix to apply to a finding, if any. */
export type FixChooser = (document: Document, finding: Finding) => Fix | undefined;

/** A fix can wait for a neighbour that touches the same text, or reveal the next fault. */
const MAX_PASSES = 25;

export function subjectOf({ source, gathering }: Document, entry: Entry | undefined): string {
  // The pointers of a package's data files may be alike.
  return entry ? (gathering ? source.extentOf(entry).file! : '') + toPointer(source.pathOf(entry)) : '';
}

/** Checks and fixes, again and again, until no fix is left. `find` gives the findings of each version. */
export function fixInPasses(
  document: Document,
  find: (version: Document) => readonly Finding[],
  choose: FixChooser,
): Fixed {
  const drafts = new Drafts();
  const applied: AppliedFix[] = [];
  let result = document;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const made = fixOnce(result, find(result), choose);
    if (made.fileEdits.length === 0) break;
    drafts.apply(made.fileEdits);
    for (const fix of made.applied) applied.push(fix);
    result = versionAfter(result, made.fileEdits);
  }
  return { fileEdits: drafts.fileEdits, result, applied };
}

interface Choice {
  finding: Finding;
  fix: Fix;
}

function fixOnce(document: Document, findings: readonly Finding[], choose: FixChooser): Omit<Fixed, 'result'> {
  const byFile = new Map<Document, SeparateEdits>();
  const applied: AppliedFix[] = [];
  const write = (choices: readonly Choice[]): boolean => {
    const made = editsFor(
      document,
      choices.flatMap(({ finding, fix }) => editsWithTwins(finding, fix)),
    );
    if ('refused' in made) return choices.length > 1 && halvesOf(choices).map(write).includes(true);
    if (made.length === 0 || !made.every(({ document: file, edits }) => byFile.get(file)?.admits(edits) ?? true))
      return false;
    for (const { document: file, edits } of made)
      byFile.set(file, (byFile.get(file) ?? new SeparateEdits()).add(edits));
    for (const { finding, fix } of choices)
      applied.push({
        rule: finding.rule.id,
        subject: subjectOf(document, finding.entry),
        title: fix.title,
        message: finding.message,
      });
    return true;
  };

  const batches = Map.groupBy(choicesFor(document, findings, choose), ({ fix }) => fix.batch);
  // One batch may outdate another, as a new id does a result that is added for the old one.
  for (const [name, batch] of batches) if (name !== undefined && write(batch)) break;
  // These come second, since any one of them could hold up a whole batch.
  for (const choice of batches.get(undefined) ?? []) write([choice]);
  return { fileEdits: Array.from(byFile, ([file, { edits }]) => ({ document: file, edits })), applied };
}

/** Several findings can share one fix. */
function choicesFor(document: Document, findings: readonly Finding[], choose: FixChooser): Iterable<Choice> {
  const choices = new Map<Fix, Choice>();
  for (const finding of findings) {
    const fix = choose(document, finding);
    if (fix && !choices.has(fix)) choices.set(fix, { finding, fix });
  }
  return choices.values();
}

function halvesOf(choices: readonly Choice[]): Choice[][] {
  const middle = Math.floor(choices.length / 2);
  return [choices.slice(0, middle), choices.slice(middle)];
}
