import { entriesOf } from '../../model/tool-list.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkerOf } from './checker.ts';
import { Drafts } from './drafts.ts';
import type { Finding } from './finding.ts';
import { fixInPasses, subjectOf, type Fixed } from './fix-passes.ts';
import { isWithin, preferredFixFor, safeFixFor } from './fixes.ts';

/** Each suspect that is tried alone costs another run of all the fixes. */
const MAX_TRIED_SUSPECTS = 8;

/** Applies the preferred fix of every finding, safe or not. The `searchFiles` keep searches that no added word may break. */
export function applyAllFixes(
  workspace: Workspace,
  document: Document,
  files?: ReadonlySet<string>,
  searchFiles: readonly Document[] = [],
): Fixed {
  return fixInPasses(
    document,
    (version) =>
      checkerOf(workspace, version)
        .settle(searchFiles)
        .findings()
        .filter((finding) => isWithin(version, finding, files)),
    preferredFixFor,
  );
}

/**
 * Applies the safe fixes. Mending one slip can switch on a feature that the API then refuses, as `deferLoading` does on
 * the last loaded tool. So the fixes are tried out, and the entries to blame for a new error are left to their author.
 */
export function applySafeFixes(workspace: Workspace, document: Document, files?: ReadonlySet<string>): Fixed {
  const trials = new Trials(workspace, document, files);
  const heldBack = new Set<string>();
  let trial = trials.without(heldBack);
  while (trial.worsened.size > 0) {
    for (const subject of trials.blame(trial, heldBack)) heldBack.add(subject);
    trial = trials.without(heldBack);
  }
  if (heldBack.size === 0 || trial.applied.length === 0) return trial;

  // Beside the fixes that were made, one that was held back may have become harmless.
  const rest = applySafeFixes(workspace, trial.result, files);
  return {
    fileEdits: new Drafts().apply(trial.fileEdits).apply(rest.fileEdits).fileEdits,
    result: rest.result,
    applied: [...trial.applied, ...rest.applied],
  };
}

interface Trial extends Fixed {
  /** The subjects with an error that they did not have before. */
  worsened: Set<string>;
}

class Trials {
  readonly #original: Document;
  readonly #files: ReadonlySet<string> | undefined;
  readonly #knownErrors: ReadonlyMap<string, string>;
  readonly #find: (version: Document) => readonly Finding[];

  constructor(workspace: Workspace, original: Document, files: ReadonlySet<string> | undefined) {
    this.#files = files;
    const { rules } = checkerOf(workspace, original);
    this.#original = original;
    this.#find = (version) => Object.assign(checkerOf(workspace, version), { rules }).findings();
    this.#knownErrors = this.#errorsIn(original);
  }

  without(heldBack: ReadonlySet<string>): Trial {
    const fixed = fixInPasses(this.#original, this.#find, (version, finding) =>
      (heldBack.size > 0 && heldBack.has(subjectOf(version, finding.entry))) || !isWithin(version, finding, this.#files)
        ? undefined
        : safeFixFor(version, finding),
    );
    const added = [...this.#errorsIn(fixed.result)].filter(([error]) => !this.#knownErrors.has(error));
    return { ...fixed, worsened: new Set(added.map(([, subject]) => subject)) };
  }

  /** The fewest subjects whose fixes are likely to have made the trial worse. There is always at least one. */
  blame({ applied, worsened, result }: Trial, heldBack: ReadonlySet<string>): string[] {
    const fixed = [...new Set(applied.map(({ subject }) => subject))];
    const fixedAndWorsened = fixed.filter((subject) => worsened.has(subject));
    if (fixedAndWorsened.length > 0) return fixedAndWorsened;

    // The error is about the whole catalog, so it comes from an entry that now plays another part in it.
    const [before, after] = [partsPlayedIn(this.#original), partsPlayedIn(result)];
    const suspects = fixed.filter((subject) => before.get(subject) !== after.get(subject));
    if (suspects.length === 0) return fixed;
    const isSoleCause = (subject: string): boolean => this.without(new Set([...heldBack, subject])).worsened.size === 0;
    const sole = suspects.length <= MAX_TRIED_SUSPECTS ? suspects.find(isSoleCause) : undefined;
    return sole === undefined ? suspects : [sole];
  }

  /** The subject of each error, by a name that is the same in every version. */
  #errorsIn(version: Document): Map<string, string> {
    const errors = this.#find(version).filter(({ severity }) => severity === 'error');
    return new Map(
      errors.map(({ rule, entry }) => {
        const subject = subjectOf(version, entry);
        return [`${rule.id} ${subject}`, subject];
      }),
    );
  }
}

/** By subject, all that the catalog-wide rules read of an entry. */
function partsPlayedIn(document: Document): Map<string, string> {
  return new Map(
    entriesOf(document.lists).map((entry) => {
      const { name, kind, loading, isStrict, hasBreakpoint, hasCallers } = entry;
      return [subjectOf(document, entry), [name, kind, loading, isStrict, hasBreakpoint, hasCallers].join()];
    }),
  );
}
