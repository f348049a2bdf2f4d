import type { Connection } from 'vscode-languageserver/node';
import { locateApiError } from '../analysis/api-error.ts';
import { budgetOf } from '../analysis/budget.ts';
import type { Document } from '../analysis/document.ts';
import { refusalToWrite, type FileEdit } from '../analysis/file-edit.ts';
import { importTools } from '../analysis/import.ts';
import { planCount, planLiveSearch } from '../analysis/live-plan.ts';
import { nameSpan } from '../analysis/names.ts';
import { indexOfTool, summarize, toolChoices } from '../analysis/overview.ts';
import { expectedBy, saveSearch } from '../analysis/save-searches.ts';
import { listTests, runTest } from '../analysis/saved-tests.ts';
import { explainTool, previewSearch } from '../analysis/searching.ts';
import { setUpSearch, whyNotDeferrable } from '../analysis/set-up-search.ts';
import { setDeferred } from '../analysis/toggle.ts';
import { quote } from '../prose.ts';
import type { Applied, InDocument, ParamsOf, Refusal, Requests, ResultOf } from '../protocol.ts';
import { toPath, type Documents } from './documents.ts';
import { REFUSE_COMMAND, showRefusal } from './refusals.ts';

type Handlers = {
  [Method in keyof Requests]: (params: ParamsOf<Method>) => ResultOf<Method> | Promise<ResultOf<Method>>;
};

/** The requests of `protocol.ts`. */
export function serveRequests(connection: Connection, documents: Documents, onEdited: () => void): void {
  const inCatalog =
    <Params extends InDocument, Result>(answer: (document: Document, params: Params) => Result) =>
    (params: Params): Result | null => {
      const document = documents.load(params.uri);
      return document?.role === 'catalog' && !document.refusal ? answer(document, params) : null;
    };

  const apply = async <Result extends object>(
    label: string,
    edit: FileEdit | Refusal,
    result: Result,
  ): Promise<Applied<Result>> => {
    if ('refused' in edit) return edit;
    if (edit.edits.length === 0) return result;
    const refusal = refusalToWrite([edit.document]);
    if (refusal) return refusal;
    const { applied } = await connection.workspace.applyEdit({ label, edit: documents.toWorkspaceEdit([edit]) });
    onEdited();
    return applied ? result : { refused: 'The file changed meanwhile or is read-only, so nothing was written.' };
  };

  const handlers: Handlers = {
    'toolwright/summary': inCatalog(summarize),
    'toolwright/tools': inCatalog(toolChoices),
    'toolwright/preview': inCatalog((document, { search }) => previewSearch(document, search)),
    'toolwright/whyNot': inCatalog((document, { search, name }) => explainTool(document, search, name)),
    'toolwright/budget': inCatalog((document, { heaviest }) => budgetOf(document, heaviest)),
    'toolwright/livePlan': inCatalog((document, { search }) => planLiveSearch(document, search)),
    'toolwright/countPlan': inCatalog(planCount),
    'toolwright/catalogOf'({ uri }) {
      const document = documents.load(uri);
      const catalog = document && documents.workspace.catalogOf(document);
      return catalog ? { uri: documents.uriOf(catalog.path) } : null;
    },
    'toolwright/locateTool': inCatalog((document, { name }) => {
      const index = indexOfTool(document, name);
      return index === undefined ? null : document.source.buffer.rangeOf(nameSpan(document.source, index));
    }),
    'toolwright/locateApiError': inCatalog((document, { message }) => {
      const found = locateApiError(document, message);
      return 'refused' in found
        ? found
        : {
            range: document.source.buffer.rangeOf(found.span),
            message: found.message,
            hasFinding: found.finding !== undefined,
          };
    }),
    'toolwright/savedTests'({ uri }) {
      const document = documents.load(uri);
      return document?.role === 'catalog' || document?.role === 'searches' ? listTests(document) : [];
    },
    'toolwright/runTest'({ uri, pointer, returned }) {
      const document = documents.load(uri);
      return document ? runTest(document, pointer, returned) : null;
    },
    'toolwright/expected': inCatalog((document, { search }) => expectedBy(document, search) ?? null),
    'toolwright/saveSearch': inCatalog(async (document, { search, expect }) => {
      const edit = saveSearch(document, { search, expect });
      if ('refused' in edit) return edit;
      const maySave = !documents.workspace.hasUnsavedText(edit.document);
      return apply('Save search', edit, { uri: documents.uriOf(edit.document.path), maySave });
    }),
    'toolwright/setDeferred': inCatalog(async (document, { name, deferred }) => {
      const index = document.catalog.isForeign ? undefined : indexOfTool(document, name);
      if (index === undefined) return { refused: whyNotDeferrable(document) ?? `No tool is named ${quote(name)}.` };
      return apply(deferred ? 'Defer' : 'Load up front', setDeferred(document, [index], deferred), {});
    }),
    'toolwright/setUpSearch': inCatalog(async (document, options) => {
      const outcome = setUpSearch(document, options);
      return 'refused' in outcome
        ? outcome
        : apply('Set up tool search', { document, edits: outcome.edits }, { summary: outcome.summary });
    }),
    async 'toolwright/import'({ uri, sources, failures }) {
      const document = documents.workspace.loadOrBlank(toPath(uri));
      const outcome = importTools(document, sources, failures);
      return 'refused' in outcome
        ? outcome
        : apply('Import tools', { document, edits: outcome.edits }, { summary: outcome.summary, notes: outcome.notes });
    },
  };

  for (const [method, handler] of Object.entries(handlers))
    connection.onRequest(method, handler as (params: unknown) => unknown);
  connection.onExecuteCommand(async ({ command, arguments: [argument] = [] }) => {
    if (command === REFUSE_COMMAND) return showRefusal(connection, argument as Refusal);
    const outcome = await handlers['toolwright/setDeferred'](argument as ParamsOf<'toolwright/setDeferred'>);
    // An editor does nothing with the result of a command.
    if (outcome && 'refused' in outcome) showRefusal(connection, outcome);
    return outcome;
  });
}
