// How the cost and the outcome of drafting are put in words.
import type { DraftPlan, DraftRequest, Price } from '../../../server/src/shared/drafting.ts';
import { listOf, plural, quote, thousands } from '../../../server/src/shared/prose.ts';
import { SEARCH_FIELD } from '../../../server/src/shared/search.ts';
import type { Usage } from '../claude/usage.ts';
import type { DraftOutcome } from './draft.ts';

export interface DraftEstimate extends Usage {
  tools: number;
  searches: number;
  requests: number;
  /** If every reply ran to its limit. */
  maxOutputTokens: number;
  dollars: number | undefined;
  maxDollars: number | undefined;
}

const MAX_NAMED = 5;

const searches = (count: number): string => plural(count, 'search', 'searches');

export function estimateOf({ requests, question, price }: DraftPlan): DraftEstimate {
  const sum = (of: (request: DraftRequest) => number): number => requests.reduce((total, each) => total + of(each), 0);
  const usage = { inputTokens: sum((each) => each.inputTokens), outputTokens: sum((each) => each.outputTokens) };
  const maxOutputTokens = requests.length * question.maxTokens;
  return {
    tools: sum(({ tools }) => tools.length),
    searches: sum(({ lacking }) => lacking),
    requests: requests.length,
    ...usage,
    maxOutputTokens,
    dollars: price && dollarsFor(usage, price),
    maxDollars: price && dollarsFor({ ...usage, outputTokens: maxOutputTokens }, price),
  };
}

export function describeJob(plan: DraftPlan): string {
  const estimate = estimateOf(plan);
  return `${searches(estimate.searches)} for ${plural(estimate.tools, 'tool')}`;
}

export function describeEstimate(plan: DraftPlan): string {
  const { requests, inputTokens, outputTokens, maxOutputTokens, dollars, maxDollars } = estimateOf(plan);
  const roughly = (tokens: number): string => thousands(Number(tokens.toPrecision(2)));
  const size = `It takes ${plural(requests, 'request')} to ${plan.model}, with about ${roughly(inputTokens)} tokens in and ${roughly(outputTokens)} out.`;
  return dollars === undefined || maxDollars === undefined
    ? `${size} Thinking can raise the output to ${thousands(maxOutputTokens)} tokens. Toolwright does not know this model's price.`
    : `${size} At list prices that is about ${money(dollars)}, and thinking can raise it to ${money(maxDollars)}.`;
}

export function describeNoNeed({ perTool }: DraftPlan): string {
  return `Every tool that Claude must search for has at least ${plural(perTool, 'saved search', 'saved searches')}, so nothing was sent.`;
}

export function describeGain({ price }: DraftPlan, { added, dropped, usage }: DraftOutcome, fileName: string): string {
  const cost = price ? `, about ${money(dollarsFor(usage, price))}` : '';
  return [
    added > 0 ? `Added ${searches(added)} to ${fileName}.` : 'Added no search.',
    dropped > 0 && `Dropped ${thousands(dropped)} as empty, invalid, repeated or an echo of the tool.`,
    usage.inputTokens > 0 &&
      `The replies used ${thousands(usage.inputTokens)} tokens in and ${thousands(usage.outputTokens)} out${cost}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Nothing if all went well. */
export function describeShortfall({ failures, unusable, short }: DraftOutcome): string[] {
  const names = (tools: readonly string[]): string => listOf(tools.slice(0, MAX_NAMED).map(quote), tools.length);
  const problems = [...Map.groupBy(unusable, ({ message }) => message)].map(
    ([message, replies]) => `${message} That left out ${names(replies.flatMap(({ tools }) => tools))}.`,
  );
  if (short.length > 0)
    problems.push(
      `${plural(short.length, 'tool still has', 'tools still have')} too few searches. A second run drafts only what is missing.`,
    );
  return [...failures, ...problems];
}

/** As saved searches, to be pasted into a file. */
export function describeUnsaved({ mode }: DraftPlan, { unsaved }: DraftOutcome): string[] {
  return unsaved.map(({ tool, text }) => `${JSON.stringify({ [SEARCH_FIELD[mode]]: text, expect: [tool] })},`);
}

function dollarsFor({ inputTokens, outputTokens }: Usage, { input, output }: Price): number {
  return (inputTokens * input + outputTokens * output) / 1e6;
}

/** Rounded up, so that nothing reads as free. */
function money(dollars: number): string {
  return `$${(Math.ceil(dollars * 100) / 100).toFixed(2)}`;
}
