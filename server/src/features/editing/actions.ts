import { nameOf, type Entry } from '../../model/entry.ts';
import { plural } from '../../shared/prose.ts';
import type { Span } from '../../shared/span.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkerOf } from '../check/checker.ts';
import { editFor, fixesOf } from '../check/fixes.ts';
import { placeWithin } from '../check/placing.ts';
import { canToggle, setDeferred } from '../deferral/toggle.ts';
import type { Action } from './action.ts';
import { renameEverywhere } from './rename.ts';
import { silenceActions } from './silence.ts';

const MAX_FINDINGS = 20;

export function actionsIn(workspace: Workspace, document: Document, selection: Span): Action[] {
  const span = trimmed(document, selection);
  const touched = document.entriesAt(span);
  const toggles = deferralActions(document, touched);
  const findings = placeWithin(document, checkerOf(workspace, document).findings(), span).slice(0, MAX_FINDINGS);
  const fixes = findings.flatMap((finding) =>
    fixesOf(document, finding).map((fix): Action => ({
      title: fix.title,
      finding,
      preferred: fix.isPreferred,
      edit: () =>
        fix.newName === undefined
          ? editFor(document, finding, fix)
          : renameEverywhere(workspace, { document: document.home, entry: finding.entry! }, fix.newName),
    })),
  );
  if (toggles.length > 0 && selectsWholeTools(document, touched, span)) {
    const others = fixes.filter(({ title }) => !toggles.some((toggle) => toggle.title === title));
    return [...toggles.map((toggle) => ({ ...toggle, leads: true })), ...others];
  }

  const followUps = findings.flatMap(({ followUp }, index): Action[] =>
    followUp ? [{ title: followUp.title, finding: findings[index]!, followUp }] : [],
  );
  const silencers = new Map(
    findings.flatMap((finding) => silenceActions(workspace, document, finding)).map((action) => [action.title, action]),
  );
  const otherToggles = toggles.filter(({ title }) => !fixes.some((fix) => fix.title === title));
  return [...fixes, ...followUps, ...silencers.values(), ...otherToggles];
}

/** A whole line ends where the next one starts, and selects nothing of it. */
function trimmed({ buffer }: Document, { start, end }: Span): Span {
  const text = buffer.slice(start, end);
  if (text.trim() === '') return { start, end: start };
  return { start: start + text.search(/\S/), end: start + text.trimEnd().length };
}

function selectsWholeTools({ source }: Document, touched: readonly Entry[], span: Span): boolean {
  const { start, end } = source.extentOf(touched[0]!);
  return span.end > span.start && (touched.length > 1 || (span.start <= start && end <= span.end));
}

function deferralActions(document: Document, touched: readonly Entry[]): Action[] {
  return [true, false].flatMap((deferred) => {
    const affected = touched.filter((entry) => canToggle(document, entry, deferred));
    if (affected.length === 0) return [];
    const what = affected.length === 1 ? nameOf(affected[0]!) : plural(affected.length, 'tool');
    return {
      title: deferred ? `Defer ${what}` : `Load ${what} up front`,
      edit: () => setDeferred(document, affected, deferred),
    };
  });
}
