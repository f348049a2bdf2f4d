// The features, for a document that `open` made and that therefore knows its workspace.
import * as analysis from '../../server/src/analysis.ts';

const inItsWorkspace =
  (feature) =>
  (document, ...rest) =>
    feature(document.workspace, document, ...rest);

export const complete = inItsWorkspace(analysis.complete);
export const hover = inItsWorkspace(analysis.hover);
export const locateApiError = inItsWorkspace(analysis.locateApiError);
export const planLiveSearch = inItsWorkspace(analysis.planLiveSearch);
export const planCount = inItsWorkspace(analysis.planCount);
export const setUpSearch = inItsWorkspace(analysis.setUpSearch);
export const checkerFor = inItsWorkspace(analysis.checkerOf);

export const importTools = (document, sources, options) =>
  analysis.importTools(document.workspace, document, { sources, ...options });
export const budgetOf = ({ catalog, settings }, heaviest) => analysis.budgetOf(catalog, settings, heaviest);
export const previewSearch = ({ searcher }, search) => analysis.preview(searcher, search);
export const explainTool = ({ searcher }, search, name) => analysis.whyNot(searcher, search, name);

export function actionsIn(document, span) {
  const { workspace } = document;
  return analysis.actionsIn(workspace, document, span).map((action) => ({ ...action, workspace }));
}

export function fixAll(document, grade = 'safe') {
  const { workspace } = document;
  const fixed = (grade === 'all' ? analysis.applyAllFixes : analysis.applySafeFixes)(workspace, document);
  fixed.result.workspace = workspace;
  return fixed;
}
