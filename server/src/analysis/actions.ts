import { dirname, isAbsolute, join, sep } from 'node:path';
import { isTool, labelOf, type Entry } from '../catalog/entry.ts';
import { toTextEdits, type CatalogEdit } from '../edit/catalog-edit.ts';
import { changeText, type Change } from '../edit/change.ts';
import { canDefer, deferChanges, loadChanges, moveBreakpoints } from '../edit/deferral.ts';
import { styleOf } from '../edit/style.ts';
import type { TextEdit } from '../edit/text-edit.ts';
import { plural } from '../prose.ts';
import { SETTINGS_FILE, type FollowUp, type JsonObject, type Span } from '../protocol.ts';
import { nameOf } from '../rules/support/wording.ts';
import type { Document } from './document.ts';
import { editsOf, findingsIn, type Finding } from './findings.ts';

export interface FileEdit {
  /** Absent for a file that does not exist yet. */
  document: Document | undefined;
  path: string;
  edits: TextEdit[];
}

export type Action = {
  title: string;
  /** The finding that it mends or silences. */
  finding?: Finding;
  preferred?: boolean;
} &
  /** Worked out only for the action that is chosen. */
  ({ edit: () => FileEdit } | { followUp: FollowUp });

const MAX_FINDINGS = 20;

export function editOf(document: Document, edits: TextEdit[]): FileEdit {
  return { document, path: document.path, edits };
}

export function actionsIn(document: Document, span: Span): Action[] {
  const findings = findingsIn(document, span).slice(0, MAX_FINDINGS);
  const fixes = findings.flatMap((finding) =>
    (finding.found.judged.report.fixes?.() ?? []).map((fix, index): Action => ({
      title: fix.title,
      finding,
      preferred: index === 0,
      edit: () => editOf(document, editsOf(document, finding.found, fix)),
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
      edit: () => editOf(document, setDeferred(document, affected, deferred)),
    };
  });
}

export function canToggle(entry: Entry, deferred: boolean): boolean {
  if (entry.loading === 'disabled') return false;
  return deferred ? entry.loading !== 'deferred' && canDefer(entry) : entry.loading !== 'loaded';
}

/** A breakpoint on a tool that is deferred here moves to the last one that stays loaded. */
export function setDeferred({ source }: Document, indexes: readonly number[], deferred: boolean): TextEdit[] {
  const { entries } = source;
  const edits: CatalogEdit[] = indexes.map((entry) => ({
    entry,
    changes: deferred ? deferChanges(entries[entry]!) : loadChanges(entries[entry]!),
  }));
  const chosen = new Set(indexes);
  const target = entries.findLastIndex(
    (entry, index) => isTool(entry) && entry.loading === 'loaded' && !chosen.has(index),
  );
  return toTextEdits(
    source,
    deferred && target >= 0 ? [...edits, ...moveBreakpoints(entries, indexes, target)] : edits,
  );
}

function silenceActions(document: Document, finding: Finding): Action[] {
  const { workspace, path, source } = document;
  if (!isAbsolute(path) || document.isSettings) return [];
  const { rule, found } = finding;
  const action = (title: string, change: Change): Action => ({
    title,
    finding,
    edit() {
      const settings = workspace.settingsDocumentFor(path);
      const folder =
        workspace.roots
          .filter((root) => path.startsWith(root + sep))
          .sort()
          .at(-1) ?? dirname(path);
      return changeOrCreate(settings, join(folder, SETTINGS_FILE), {}, [change]);
    },
  });
  const forProject = action(`Turn ${rule} off for this project`, { op: 'set', path: ['rules', rule], value: 'off' });
  const entry = source.entries[found.entry ?? -1];
  if (!entry) return [forProject];
  const glob = labelOf(entry).replace(/[^\w .-]/g, '\\$&');
  return [
    action(`Ignore ${rule} for ${nameOf(entry)}`, { op: 'append', path: ['ignore', rule], value: glob }),
    forProject,
  ];
}

/** Changes one of our own files, starting from `initial` if it is missing or empty. A half-typed one is left alone. */
export function changeOrCreate(
  document: Document | undefined,
  path: string,
  initial: JsonObject,
  changes: readonly Change[],
): FileEdit {
  const text = document?.source.buffer.text ?? '';
  if (document && text.trim() !== '')
    return editOf(
      document,
      document.source.frame.value === undefined ? [] : toTextEdits(document.source, [{ file: changes }]),
    );
  const start = `${JSON.stringify(initial, undefined, 2)}\n`;
  return {
    document,
    path: document?.path ?? path,
    edits: [{ start: 0, end: text.length, text: changeText(start, changes, styleOf(start)).text }],
  };
}
