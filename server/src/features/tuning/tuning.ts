import { modelFor, toolTokens } from '../../budget/estimate.ts';
import type { Catalog } from '../../model/catalog.ts';
import {
  changeOfLine,
  lineOf,
  listLine,
  sentenceLine,
  withoutLine,
  wordsOfLine,
} from '../../search/tuning/closing-line.ts';
import { countPassing, type Results } from '../../search/tuning/demands.ts';
import { evidenceOfMissed, reword, type Task } from '../../search/tuning/tuner.ts';
import type { Tried } from '../../search/tuning/variant.ts';
import { chooseWords } from '../../search/tuning/word-choice.ts';
import type { Refusal } from '../../shared/refusal.ts';
import { finish } from '../../shared/steps.ts';
import type { Gain, TunedTool, TuningReport, UntunedTool } from '../../shared/tuning.ts';
import type { Document } from '../../workspace/document.ts';
import { editsFor, type FileEdit } from '../writing/file-edit.ts';

/** What a run of the tuner came to. */
export interface Tuning {
  home: Document;
  /** As it is written, and what each search returns there. */
  catalog: Catalog;
  results: Results;
  task: Task;
  tuned: Tried;
  heldOut: Gain | undefined;
  unused: number;
  whyUnwritable: (name: string) => string | undefined;
}

export function reportTuning(tuning: Tuning): TuningReport {
  const { catalog, results, task, tuned, heldOut, unused } = tuning;
  const changes = changesOf(tuning);
  const sharePassing = (among: Results): number => countPassing(catalog, task.goals, among) / task.goals.length;
  const tokensIn = (version: Catalog): number =>
    changes.reduce((sum, { name }) => sum + toolTokens(version.named(name)!.tool, modelFor(catalog)), 0);
  return {
    changes,
    saved: { searches: task.goals.length, before: sharePassing(results), after: sharePassing(tuned.results) },
    heldOut: heldOut ?? null,
    tokensAdded: tokensIn(tuned.variant.catalog) - tokensIn(catalog),
    unwritable: unwritableOf(tuning),
    unused,
  };
}

/** For some or all of the changes that were reported. */
export function editsOfTuning(tuning: Tuning, changes: readonly TunedTool[]): FileEdit[] | Refusal {
  const edits = changes.map(({ name, before, line }) => ({
    entry: tuning.catalog.named(name)!,
    changes: [changeOfLine(before, line)],
  }));
  return edits.length > 0 ? editsFor(tuning.home, edits) : [];
}

/** What a model needs to word each proposed line as a sentence. It holds no search. */
export function linesToWord(tuning: Tuning): { name: string; description: string; words: string[] }[] {
  return changesOf(tuning).map(({ name, before, line }) => ({
    name,
    description: withoutLine(before),
    words: wordsOfLine(line),
  }));
}

/** With each sentence in the place of its tool's list of words, if it passes the same checks. */
export function withSentences(tuning: Tuning, sentences: ReadonlyMap<string, string>): Tuning {
  const lines = changesOf(tuning).flatMap(({ name }) => {
    const line = sentenceLine(sentences.get(name) ?? '');
    return line === undefined ? [] : [[name, line] as const];
  });
  return { ...tuning, tuned: finish(reword(tuning.tuned, tuning.task, new Map(lines))) };
}

/** In the order of the catalog. */
function changesOf({ catalog, tuned: { variant } }: Tuning): TunedTool[] {
  return [...variant.lines]
    .sort(([a], [b]) => catalog.indexByName.get(a)! - catalog.indexByName.get(b)!)
    .map(([name, line]) => {
      const { description: before = '' } = catalog.named(name)!;
      return { name, before, after: variant.catalog.named(name)!.description!, line, replaces: lineOf(before) };
    })
    .filter(({ line, replaces }) => line !== replaces);
}

function unwritableOf({ tuned, task, whyUnwritable }: Tuning): UntunedTool[] {
  const { catalog } = tuned.variant;
  const index = finish(tuned.variant.indexed());
  return [...evidenceOfMissed(tuned, task, (name) => catalog.indexByName.has(name))].flatMap(([name, evidence]) => {
    const reason = whyUnwritable(name);
    if (reason === undefined) return [];
    const words = chooseWords(index, catalog.named(name)!, evidence);
    return { name, reason, line: words.length > 0 ? listLine(words) : undefined };
  });
}
