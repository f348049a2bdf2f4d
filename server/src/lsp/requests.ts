import { dirname } from 'node:path';
import type { CancellationToken, Connection } from 'vscode-languageserver/node';
import {
  budgetOf,
  budgetWithSearches,
  coverageOf,
  entryAt,
  expectedBy,
  findSuites,
  importTools,
  judgeTest,
  locateApiError,
  nameSpan,
  planCount,
  planDraft,
  planLiveSearch,
  prepare,
  prepareCatalog,
  preview,
  readCodeToImport,
  runTrials,
  saveDrafts,
  saveSearch,
  setDeferred,
  setUpSearch,
  summarize,
  toolChoices,
  whyNot,
  type Document,
} from '../analysis.ts';
import type { InDocument, ParamsOf, Requests, ResultOf } from '../shared/protocol.ts';
import type { Refusal } from '../shared/refusal.ts';
import { toPath, type Documents } from './documents.ts';
import { EditQueue } from './edit-queue.ts';
import { REFUSE_COMMAND, showRefusal } from './refusals.ts';
import { suggestFromEvidence } from './suggestions.ts';
import { proposeTuning } from './tuning.ts';

type Handlers = {
  [Method in Exclude<keyof Requests, 'toolwright/tune'>]: (
    params: ParamsOf<Method>,
  ) => ResultOf<Method> | Promise<ResultOf<Method>>;
};

/** The requests of `protocol.ts`. */
export function serveRequests(
  connection: Connection,
  documents: Documents,
  onEdited: () => void,
  onListed: () => void,
): void {
  const { workspace } = documents;
  const queue = new EditQueue(connection, documents, onEdited);
  const inCatalog =
    <Params extends InDocument, Result>(answer: (document: Document, params: Params) => Result) =>
    async (params: Params): Promise<Awaited<Result> | null> => {
      const document = await prepareCatalog(workspace, toPath(params.uri));
      return document && !document.refusal ? await answer(document, params) : null;
    };

  const handlers: Handlers = {
    'toolwright/summary': inCatalog(summarize),
    'toolwright/tools': inCatalog(toolChoices),
    'toolwright/preview': inCatalog((document, { search }) => preview(document.searcher, search)),
    'toolwright/whyNot': inCatalog((document, { search, name }) => whyNot(document.searcher, search, name)),
    'toolwright/budget': inCatalog((document, { heaviest }) =>
      // The status bar asks for no rows after every edit, and shows nothing about searches.
      heaviest === 0
        ? budgetOf(document.catalog, document.settings, 0)
        : budgetWithSearches(workspace, document, heaviest),
    ),
    'toolwright/coverage': inCatalog(async (document, { query }) =>
      coverageOf(await runTrials(workspace, document), query, (path) => documents.uriOf(path)),
    ),
    'toolwright/livePlan': inCatalog((document, { search, target }) =>
      planLiveSearch(workspace, document, search, target),
    ),
    'toolwright/countPlan': inCatalog((document, { platform }) =>
      planCount(workspace, document, platform && { platform }),
    ),
    async 'toolwright/catalogOf'({ uri }) {
      const named = await prepareCatalog(workspace, toPath(uri));
      const document = documents.load(uri);
      if (document) await prepare(workspace, document);
      const catalog = named ?? (document && workspace.catalogOf(document));
      return catalog ? { uri: documents.uriOf(catalog.path) } : null;
    },
    'toolwright/locateTool': inCatalog((document, address) => {
      const entry = entryAt(document, address);
      return 'refused' in entry ? null : documents.locationOf(document, nameSpan(document, entry));
    }),
    'toolwright/locateApiError': inCatalog((document, { message }) => {
      const found = locateApiError(workspace, document, message);
      return 'refused' in found
        ? found
        : {
            ...documents.locationOf(document, found.span),
            message: found.message,
          };
    }),
    async 'toolwright/suites'({ scope }) {
      if (scope === 'fresh') workspace.relist();
      const suites = await findSuites(workspace, scope !== 'open');
      return suites.map(({ document, ...suite }) => ({ ...suite, uri: documents.uriOf(document.path) }));
    },
    'toolwright/judgeTest': ({ uri, id, returned }) =>
      judgeTest(workspace, workspace.loadOrBlank(toPath(uri)), id, returned),
    'toolwright/expected': inCatalog((document, { search }) => expectedBy(workspace, document, search) ?? null),
    'toolwright/saveSearch': queue.inTurn(
      inCatalog(async (document, { search, expect }: ParamsOf<'toolwright/saveSearch'>) => {
        const edit = saveSearch(workspace, document, { search, expect });
        if ('refused' in edit) return edit;
        const maySave = !workspace.hasUnsavedText(edit.document);
        return queue.apply('Save search', [edit], { uri: documents.uriOf(edit.document.path), maySave });
      }),
    ),
    'toolwright/draftPlan': inCatalog((document, { model, perTool }) =>
      planDraft(workspace, document, { model, perTool }),
    ),
    'toolwright/saveDrafts': queue.inTurn(
      inCatalog(async (document, drafts: ParamsOf<'toolwright/saveDrafts'>) => {
        const outcome = await saveDrafts(workspace, document, drafts);
        if ('refused' in outcome) return outcome;
        const { edit, ...saved } = outcome;
        const maySave = !workspace.hasUnsavedText(edit.document);
        return queue.apply('Draft searches', [edit], { ...saved, uri: documents.uriOf(edit.document.path), maySave });
      }),
    ),
    'toolwright/setDeferred': queue.inTurn(
      inCatalog(async (document, { deferred, ...address }: ParamsOf<'toolwright/setDeferred'>) => {
        const entry = entryAt(document, address);
        if ('refused' in entry) return entry;
        return queue.apply(deferred ? 'Defer' : 'Load up front', setDeferred(document, [entry], deferred), {});
      }),
    ),
    'toolwright/suggestKept': inCatalog((document, { logs }) => suggestFromEvidence(workspace, document, logs)),
    'toolwright/setUpSearch': queue.inTurn(
      inCatalog(async (document, options: ParamsOf<'toolwright/setUpSearch'>) => {
        const outcome = setUpSearch(workspace, document, options);
        if ('refused' in outcome) return outcome;
        return queue.apply('Set up tool search', outcome.fileEdits, { summary: outcome.summary });
      }),
    ),
    async 'toolwright/programs'({ uris }) {
      workspace.relist();
      const folders = uris.map((uri) => dirname(toPath(uri)));
      const packages = await Promise.all(folders.map((folder) => workspace.packages.open(folder)));
      onListed();
      return packages.flatMap(({ programs }) => programs.map(({ state }) => state));
    },
    'toolwright/setOutput'({ program, output }) {
      workspace.outputs.set(program, output);
      workspace.relist();
      onListed();
      return null;
    },
    'toolwright/readCode': async ({ uri, label }) => (await readCodeToImport(workspace, toPath(uri), label)) ?? null,
    'toolwright/import': queue.inTurn(async ({ uri, ...request }: ParamsOf<'toolwright/import'>) => {
      const document = workspace.loadOrBlank(toPath(uri));
      const outcome = importTools(workspace, document, request);
      if ('refused' in outcome) return outcome;
      const { edits, lockEdit, ...report } = outcome;
      return queue.apply('Import tools', [{ document, edits }, lockEdit], report);
    }),
  };

  connection.onRequest('toolwright/tune', (params: InDocument, token: CancellationToken): Promise<unknown> =>
    inCatalog((document) => proposeTuning(connection, documents, document, token))(params),
  );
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
