// All that the language server and the command line may ask of the analysis.

import type * as LogReader from './features/logs/reading/read-logs.ts';

export { isLegalName } from './api/limits.ts';
export { findModel } from './api/models.ts';
export type { Target } from './api/target.ts';

export { budgetOf } from './budget/breakdown.ts';
export { budgetWithSearches } from './features/budget/with-searches.ts';

export { locateApiError } from './features/api-error/locate.ts';

export { checkerOf } from './features/check/checker.ts';
export type { Finding } from './features/check/finding.ts';
export { applyAllFixes, applySafeFixes } from './features/check/fix-all.ts';
export type { Fixed } from './features/check/fix-passes.ts';
export { renamesAskedFor, safeFixFor } from './features/check/fixes.ts';
export { findingsWithPrograms } from './features/check/of-programs.ts';
export { placeAll, placeMostPressing, pointerTo, shownIn, type PlacedFinding } from './features/check/placing.ts';

export { coverageOf } from './features/coverage/coverage.ts';
export { runTrials } from './features/coverage/trials.ts';

export { summarize, toolChoices } from './features/deferral/overview.ts';
export { setUpSearch } from './features/deferral/set-up.ts';
export { suggestKept } from './features/deferral/suggest.ts';
export { setDeferred } from './features/deferral/toggle.ts';

export type { CatalogDiff, Diff } from './features/diff/compare.ts';
export type { FindingIn } from './features/diff/findings.ts';
export { diffPaths, type NamedPath } from './features/diff/paths.ts';
export type { ChangedSearch } from './features/diff/searches.ts';
export { diffVersions } from './features/diff/versions.ts';

export { planDraft } from './features/drafting/plan.ts';
export { saveDrafts } from './features/drafting/save.ts';

export { editsOf, type Action } from './features/editing/action.ts';
export { actionsIn } from './features/editing/actions.ts';
export { entryAt } from './features/editing/address.ts';
export { complete } from './features/editing/completion.ts';
export { hover } from './features/editing/hover.ts';
export { LENS_RADIUS, lensesOf } from './features/editing/lenses.ts';
export { allMentions, definitionOf, mentionAt, nameSpan, type Mention } from './features/editing/mentions.ts';
export { outlineOf } from './features/editing/outline.ts';
export { renameEntries, renameIn, renameTool } from './features/editing/rename.ts';

export { readCodeToImport } from './features/import/from-code.ts';
export { importTools } from './features/import/import.ts';

export { listTools, type ListedTool } from './features/list/list.ts';

export { planCount, planLiveSearch } from './features/live/plan.ts';

export { describeSkipped, type LogReport } from './features/logs/logs.ts';
export const loadLogReader = (): Promise<typeof LogReader> => import('./features/logs/reading/read-logs.ts');
export { provenSearches, type SearchUse, type TrafficReport } from './features/logs/report.ts';

export { judgeTest } from './features/tests/judge.ts';
export { addSearches, expectedBy, saveSearch } from './features/tests/save.ts';
export { findSuites, suiteOf, whyNoSearches } from './features/tests/suites.ts';

export { runTuning } from './features/tuning/run.ts';
export { editsOfTuning, linesToWord, reportTuning, withSentences, type Tuning } from './features/tuning/tuning.ts';

export { refusalToWrite, type FileEdit } from './features/writing/file-edit.ts';
export { describeSettingsProblem, findSettingsProblem } from './features/writing/settings-problem.ts';

export { excerpt } from './search/excerpt.ts';
export { preview } from './search/preview.ts';
export type { Answer, Ranker } from './search/ranker.ts';
export { whyNot } from './search/why-not.ts';

export { SEVERITIES, type Severity } from './settings/settings.ts';

export { formatOf, IMPORTED_EXTENSIONS, isCode, isData, KNOWN_EXTENSION } from './sources/formats.ts';
export { parseValue } from './sources/json/parse.ts';

export { applyEdits } from './text/edits.ts';

export { isWithin } from './workspace/code-paths.ts';
export { isFolder, listOnDisk, type FolderEntry, type Folders } from './workspace/disk-listing.ts';
export { DISK, readStored, realPathOf } from './workspace/disk.ts';
export { Document } from './workspace/document.ts';
export { DATA_FILES, endingsOf, SOURCE_FILES, type FileSystem, type Stored } from './workspace/file-system.ts';
export { namesPrograms, openFolder, prepare, prepareCatalog, settingsOfProgramAt } from './workspace/folders.ts';
export { knownDocuments, searchFilesAmong, searchFilesOf } from './workspace/related.ts';
export {
  describeChoiceOfCatalog,
  findToolsInText,
  whyCodeIsUnread,
  whyIncomplete,
  whyNoCatalog,
  whyProgramIsUnlisted,
  whyUnchecked,
  whyUnparsed,
} from './workspace/unread.ts';
export { FILES_WITH_SEARCHES, OUR_FILES, walkFolder, type Quest } from './workspace/walk.ts';
export { Workspace } from './workspace/workspace.ts';
