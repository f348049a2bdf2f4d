// What a live call can come to. Plain data, so that the panel can show it.
import { describeSearch, type RanSearch, type Search } from '../../../server/src/shared/search.ts';

export interface Exchange {
  model: string;
  /** In the order in which Claude wrote them. */
  searches: RanSearch[];
  /** The tools that Claude asked to call, in order. None is ever run. */
  called: string[];
  /** Of the last reply. */
  stopReason: string | null;
  inputTokens: number;
  outputTokens: number;
  milliseconds: number;
}

export interface Failure {
  status: 'failed';
  /** `key` is the Anthropic key, which the editor can ask for. `credentials` are any others. */
  cause: 'key' | 'credentials' | 'network' | 'model' | 'rate-limit' | 'spend-limit' | 'request' | 'server';
  message: string;
  /** The tool that a 400 names by its index. */
  tool?: string | undefined;
}

export type LiveOutcome =
  /** `ran` is absent for a task, whose `returned` is that of all its searches. */
  | ({ status: 'ok'; returned: string[]; ran: Search | undefined; differs: boolean } & Exchange)
  | ({ status: 'not-run' | 'search-failed' | 'stopped'; message: string } & Exchange)
  | Failure
  | { status: 'cancelled' };

/** What Claude did about a task. */
export type Steps = Pick<Exchange, 'searches' | 'called'>;

export function returnedBy(searches: readonly RanSearch[]): string[] {
  return [...new Set(searches.flatMap(({ returned }) => returned ?? []))];
}

/** Completes a sentence about a search that returned no list. */
export function describeNoResult({ error }: RanSearch): string {
  if (!error) return 'got no result.';
  return `failed with ${error.code}${error.message ? `: ${error.message}` : '.'}`;
}

export function describeRan(ran: RanSearch): string {
  const end = ran.returned ? `returned ${ran.returned.join(', ') || 'nothing'}.` : describeNoResult(ran);
  return `Claude's ${describeSearch(ran.search)} ${end}`;
}

/** One sentence, in pieces, so that each name can be `shown` as a link. */
export function describeChoice<Shown>({ searches, called }: Steps, shown: (name: string) => Shown): (string | Shown)[] {
  const hasSearched = searches.length > 0;
  if (called.length === 0) return [hasSearched ? 'It then chose no tool.' : 'Claude made no search and chose no tool.'];
  const names = new Intl.ListFormat('en-GB').formatToParts(called);
  return [
    hasSearched ? 'It then chose ' : 'Without a search, Claude chose ',
    ...names.map(({ type, value }) => (type === 'element' ? shown(value) : value)),
    `, which ${called.length === 1 ? 'was' : 'were'} not run.`,
  ];
}

/** Nothing for a search that is no task. */
export function describeSteps({ searches, called = [] }: { [Key in keyof Steps]?: Steps[Key] | undefined }): string[] {
  return searches ? [...searches.map(describeRan), describeChoice({ searches, called }, String).join('')] : [];
}

export function describeCost({ model, inputTokens, outputTokens, milliseconds }: Exchange): string {
  return `${model} · ${inputTokens.toLocaleString('en')} tokens in, ${outputTokens.toLocaleString('en')} out · ${(milliseconds / 1000).toFixed(1)} s`;
}
