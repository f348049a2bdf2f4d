import { planLiveSearch, preview, whyNot, type Document, type Workspace } from '../../../../server/src/analysis.ts';
import type { SearchProblem } from '../../../../server/src/shared/preview.ts';
import { didYouMean, quote, suggest } from '../../../../server/src/shared/prose.ts';
import { liveTarget } from '../../../../server/src/shared/providers.ts';
import { SEARCH_FIELD, SEARCH_MODES, type Search } from '../../../../server/src/shared/search.ts';
import { returnedBy } from '../../claude/outcome.ts';
import { openCatalog, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { connect, type LiveOptions } from '../live.ts';
import { describeLive, describeRanking, describeVerdict } from '../report/ranking.ts';
import { fail, inert, interruption, note, orThrow, print, toJson } from '../terminal.ts';

export interface SearchOptions extends WorkspaceOptions, LiveOptions {
  query?: string;
  pattern?: string;
  task?: string;
  limit?: number;
  explain?: boolean;
  whyNot?: string;
  live?: boolean;
  format: 'text' | 'json';
}

export async function search(file: string, options: SearchOptions): Promise<void> {
  const mode = SEARCH_MODES.find((candidate) => options[SEARCH_FIELD[candidate]] !== undefined);
  if (!mode) throw new Error('Give one of --query, --pattern and --task.');
  const asked: Search = { mode, text: options[SEARCH_FIELD[mode]]!, limit: options.limit };
  if (mode === 'task' && !options.live)
    throw new Error('Claude writes the searches for a task, which is billed. Add --live to run it on the API.');
  const workspace = openWorkspace(options);
  const document = await openCatalog(workspace, file);
  if (options.live) return searchOnApi(workspace, document, asked, options);

  const ranking = preview(document.searcher, asked);
  if (ranking.status !== 'ok') return refuse(asked, ranking);
  const subject = options.whyNot;
  const names = document.catalog.indexByName;
  if (subject !== undefined && !names.has(subject))
    throw new Error(`No tool is named ${quote(subject)}.${didYouMean(suggest(subject, names.keys()))}`);
  const verdict = subject === undefined ? undefined : whyNot(document.searcher, asked, subject);
  if (options.format === 'json') print([toJson({ source: 'offline', ...ranking, status: undefined, whyNot: verdict })]);
  else print([...(verdict ? describeVerdict(verdict) : []), ...describeRanking(ranking, options.explain === true)]);
}

function refuse({ text }: Search, { message, position, advice }: SearchProblem): void {
  fail(message);
  if (position !== undefined) {
    note(`| ${text}`);
    note(`| ${' '.repeat(inert(Array.from(text).slice(0, position).join('')).length)}^`);
  }
  if (advice) note(advice);
}

async function searchOnApi(
  workspace: Workspace,
  document: Document,
  asked: Search,
  options: SearchOptions,
): Promise<void> {
  const plan = orThrow(planLiveSearch(workspace, document, asked, liveTarget(options.provider, options.model)));
  const api = await connect(options);
  const { searchLive } = await import('../../claude/live-search.ts');
  for (const change of plan.changes) note(change);
  const outcome = await searchLive(api, plan, asked, interruption());
  if (outcome.status === 'cancelled') throw new Error('Cancelled.');
  // The searches of a task are worth seeing even if it came to nothing.
  const hasSteps = asked.mode === 'task' && outcome.status !== 'failed' && outcome.searches.length > 0;
  if (outcome.status !== 'ok' && !hasSteps) throw new Error(outcome.message);

  const isOk = outcome.status === 'ok';
  const predicted = isOk ? outcome.ran && document.searcher.rank(outcome.ran) : undefined;
  const offline = predicted && 'returned' in predicted ? predicted.returned : undefined;
  const details = {
    source: 'api',
    tools: (isOk ? outcome.returned : returnedBy(outcome.searches)).map((name) => ({ name })),
    offline,
    changes: plan.changes,
    ...outcome,
    chosen: outcome.called[0],
    status: undefined,
    returned: undefined,
  };
  print(options.format === 'json' ? [toJson(details)] : describeLive(outcome, offline));
  if (!isOk) fail(outcome.message);
}
