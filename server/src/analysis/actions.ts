import { plural } from '../prose.ts';
import type { FollowUp, Refusal, Span } from '../protocol.ts';
import { nameOf } from '../rules/support/wording.ts';
import type { Document } from './document.ts';
import { refusalToWrite, type FileEdit } from './file-edit.ts';
import { findingsIn, type Finding } from './findings.ts';
import { editFor, fixesOf } from './fixes.ts';
import { renameEntries } from './rename.ts';
import { silenceActions } from './silence.ts';
import { canToggle, setDeferred } from './toggle.ts';

export type Action = {
  title: string;
  /** The finding that it mends or silences. */
  finding?: Finding;
  preferred?: boolean;
} &
  /** Worked out only for the action that is chosen. */
  ({ edit: () => FileEdit | Refusal | Promise<FileEdit[] | Refusal> } | { followUp: FollowUp });

const MAX_FINDINGS = 20;

export function actionsIn(document: Document, span: Span): Action[] {
  const findings = findingsIn(document, span).slice(0, MAX_FINDINGS);
  const fixes = findings.flatMap((finding) =>
    fixesOf(document, finding.found).map((fix, index): Action => ({
      title: fix.title,
      finding,
      preferred: index === 0,
      edit: () =>
        fix.newName === undefined
          ? editFor(document, finding.found, fix)
          : renameEntries(document, new Map([[finding.found.entry!, fix.newName]])),
    })),
  );
  const followUps = findings.flatMap((finding): Action[] => {
    const { followUp } = finding.found.judged.report;
    return followUp ? [{ title: followUp.title, finding, followUp }] : [];
  });
  const silencers = new Map(
    findings.flatMap((finding) => silenceActions(document, finding)).map((action) => [action.title, action]),
  );
  const toggles = deferralActions(document, span).filter(({ title }) => !fixes.some((fix) => fix.title === title));
  return [...fixes, ...followUps, ...silencers.values(), ...toggles];
}

/** What an action does, or why it cannot be done. */
export async function editsOf({ edit }: Extract<Action, { edit: unknown }>): Promise<FileEdit[] | Refusal> {
  const made = await edit();
  if ('refused' in made) return made;
  const fileEdits = [made].flat();
  return refusalToWrite(fileEdits.map(({ document }) => document)) ?? fileEdits;
}

function deferralActions(document: Document, span: Span): Action[] {
  const { source } = document;
  if (document.role !== 'catalog' || document.catalog.isForeign) return [];
  const indexes = source.list?.indexesIn(span) ?? [];
  return [true, false].flatMap((deferred) => {
    const affected = indexes.filter((index) => canToggle(source.entries[index]!, deferred));
    if (affected.length === 0) return [];
    const what = affected.length === 1 ? nameOf(source.entries[affected[0]!]!) : plural(affected.length, 'tool');
    return {
      title: deferred ? `Defer ${what}` : `Load ${what} up front`,
      edit: () => setDeferred(document, affected, deferred),
    };
  });
}
