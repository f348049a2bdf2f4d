import type { Document } from '../../../../server/src/analysis/document.ts';
import { planLiveSearch } from '../../../../server/src/analysis/live-plan.ts';
import { explainTool, previewSearch } from '../../../../server/src/analysis/searching.ts';
import { didYouMean, quote, suggest } from '../../../../server/src/prose.ts';
import { SEARCH_FIELD, SEARCH_MODES, type Search, type SearchProblem } from '../../../../server/src/protocol.ts';
import { openCatalog } from '../inputs.ts';
import { connect } from '../live.ts';
import { describeLive, describeRanking, describeVerdict } from '../report/ranking.ts';
import { fail, inert, interruption, note, orThrow, print, toJson } from '../terminal.ts';

export interface SearchOptions {
  query?: string;
  pattern?: string;
  task?: string;
  limit?: number;
  explain?: boolean;
  whyNot?: string;
  live?: boolean;
  model: string;
  format: 'text' | 'json';
}

export async function search(file: string, options: SearchOptions): Promise<void> {
  const mode = SEARCH_MODES.find((candidate) => options[SEARCH_FIELD[candidate]] !== undefined);
  if (!mode) throw new Error('Give one of --query, --pattern and --task.');
  const asked: Search = { mode, text: options[SEARCH_FIELD[mode]]!, limit: options.limit };
  if (mode === 'task' && !options.live)
    throw new Error('Claude writes the searches for a task, which is billed. Add --live to run it on the API.');
  const document = await openCatalog(file);
  if (options.live) return searchOnApi(document, asked, options);

  const ranking = previewSearch(document, asked);
  if (ranking.status !== 'ok') return refuse(asked, ranking);
  const { whyNot } = options;
  const names = document.catalog.indexByName;
  if (whyNot !== undefined && !names.has(whyNot))
    throw new Error(`No tool is named ${quote(whyNot)}.${didYouMean(suggest(whyNot, [...names.keys()]))}`);
  const verdict = whyNot === undefined ? undefined : explainTool(document, asked, whyNot);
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

async function searchOnApi(document: Document, asked: Search, { model, format }: SearchOptions): Promise<void> {
  const plan = orThrow(planLiveSearch(document, asked));
  const api = await connect(model);
  const { searchLive } = await import('../../remote/live-search.ts');
  for (const change of plan.changes) note(change);
  const outcome = await searchLive(api, plan, asked, interruption());
  if (outcome.status !== 'ok') throw new Error(outcome.status === 'cancelled' ? 'Cancelled.' : outcome.message);

  const predicted = outcome.ran && document.searcher.names(outcome.ran);
  const offline = Array.isArray(predicted) ? predicted : undefined;
  const { returned, status: _status, ...details } = outcome;
  print(
    format === 'json'
      ? [
          toJson({
            source: 'api',
            tools: returned.map((name) => ({ name })),
            offline,
            changes: plan.changes,
            ...details,
          }),
        ]
      : describeLive(outcome, offline),
  );
}
