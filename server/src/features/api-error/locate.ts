import type { Catalog } from '../../model/catalog.ts';
import { labelOf } from '../../model/entry.ts';
import type { Settings } from '../../settings/settings.ts';
import { SETTINGS_FILE } from '../../shared/files.ts';
import { startsWith, valueAt } from '../../shared/json.ts';
import { quote } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Place } from '../../shared/span.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { Checker } from '../check/checker.ts';
import type { Finding } from '../check/finding.ts';
import { placeAll, type PlacedFinding } from '../check/placing.ts';
import { withTwins } from '../check/twins.ts';
import { nameSpan } from '../editing/mentions.ts';
import { readComplaint, type Complaint } from './complaint.ts';
import { fitOf, mayBeRefused, type Fit } from './fit.ts';
import { findTarget, type Target } from './target.ts';
import { describeUnexplained } from './unexplained.ts';

/** The `message` is the finding's own with any remarks on it, or else says why there is no finding. */
export type Cause = { span: Place; message: string; finding?: PlacedFinding } | Refusal;

/** Finds what a 400 is about. In a file with several requests, that is the one whose fault fits best. */
export function locateApiError(workspace: Workspace, document: Document, pasted: string): Cause {
  const complaint = readComplaint(pasted);
  const findings = unsilencedFindings(workspace, document);
  const byCatalog = Map.groupBy(findings, (finding) => catalogOf(document, finding));
  const candidates = catalogsMeant(document, complaint).map((catalog) => {
    const target = findTarget(catalog, complaint);
    const fits =
      target && 'refused' in target
        ? []
        : [...(byCatalog.get(catalog) ?? []), ...(byCatalog.get(undefined) ?? [])].map((finding) =>
            fitOf(document, finding, complaint, target),
          );
    return { target, fits };
  });
  const fits = candidates.flatMap((candidate) => candidate.fits).sort((a, b) => b.score - a.score);
  const best = fits.find(explains);
  if (best) {
    const [finding] = placeAll(document, [best.finding]);
    const message = [finding!.message, ...remarksOn(workspace, document, best, complaint)].join(' ');
    return { span: finding!.span, message, finding: { ...finding!, message } };
  }

  const { target } = candidates.find((each) => !each.target || !('refused' in each.target)) ?? candidates[0]!;
  if (target && 'refused' in target) return target;
  const message = describeUnexplained(
    document,
    complaint,
    target,
    fits.find(({ isRecognised }) => isRecognised),
  );
  if (!target) return { refused: message };
  return isAbsent(document, target)
    ? {
        refused: `The error is about ${quote(complaint.path!.join('.'))}, which this request does not have. It is not the one that was sent.`,
      }
    : { span: spanOf(document, target), message };
}

function explains({ nearness, isRecognised, finding }: Fit): boolean {
  return nearness === 'there' ? isRecognised || finding.severity === 'error' : isRecognised && nearness !== 'ruled out';
}

function unsilencedFindings(workspace: Workspace, document: Document): Finding[] {
  const settings: Settings = { ...document.settings, levels: new Map(), ignores: new Map() };
  return new Checker(workspace, document, () => settings).findings().flatMap(withTwins).filter(mayBeRefused);
}

function catalogsMeant({ catalogs, catalog: main }: Document, { batchIndex }: Complaint): Catalog[] {
  const inBatch = catalogs.filter(({ envelope }) => batchIndex !== undefined && envelope?.path.at(-2) === batchIndex);
  return inBatch.length > 0 ? inBatch : [main, ...catalogs.filter((catalog) => catalog !== main)];
}

/** Nothing for a finding about the file as a whole. */
function catalogOf(document: Document, { entry, path }: Finding): Catalog | undefined {
  if (entry) return document.catalogHolding(entry);
  return document.catalogs.find(({ envelope }) => envelope && startsWith(path, envelope.path));
}

function remarksOn(
  workspace: Workspace,
  document: Document,
  { finding: { rule, entry }, isRecognised, nearness }: Fit,
  { path = [] }: Complaint,
): string[] {
  const hasMoved = nearness === 'elsewhere' && path.some((step) => typeof step === 'number');
  const { levels, ignores } = document.settings;
  const silencing =
    (levels.get(rule.id) === 'off' && `turns the rule ${rule.id} off`) ||
    (entry && ignores.get(rule.id)?.(labelOf(entry)) && `ignores the rule ${rule.id} for this tool`) ||
    (!document.gathering && workspace.isExcluded(document.path) && 'excludes this file');
  return [
    ...(isRecognised
      ? []
      : ['This is a fault at the place that the error names, though Toolwright does not know its wording.']),
    ...(hasMoved ? [`The error itself names another place, ${quote(path.join('.'))}.`] : []),
    ...(silencing ? [`It is silenced, because ${SETTINGS_FILE} ${silencing}.`] : []),
  ];
}

/** A field may be missing because it is required, but a message or a block cannot be. */
function isAbsent({ source }: Document, { entry, path }: Target): boolean {
  const { value, unknown } = source.outer;
  const isPastItsList = (step: string | number, depth: number): boolean => {
    const list = valueAt(value, path.slice(0, depth));
    return typeof step === 'number' && Array.isArray(list) && step >= list.length;
  };
  return !entry && unknown.length === 0 && path.some(isPastItsList);
}

function spanOf(document: Document, { entry, path }: Target): Place {
  const isWritten = path.length > 0 && valueAt(entry?.tool, path.slice(0, 1)) !== undefined;
  return entry && !isWritten ? nameSpan(document, entry) : document.source.locate({ entry, path });
}
