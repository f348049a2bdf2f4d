import {
  budgetWithSearches,
  describeSettingsProblem,
  findSettingsProblem,
  planCount,
  type Document,
  type Workspace,
} from '../../../../server/src/analysis.ts';
import {
  describePartlyKnown,
  describeSearchCosts,
  percentSaved,
  shareSaved,
  type Budget,
  type Tokens,
} from '../../../../server/src/shared/budget.ts';
import { plural, thousands } from '../../../../server/src/shared/prose.ts';
import { openCatalog, openWorkspace, type WorkspaceOptions } from '../inputs.ts';
import { connect, type LiveOptions } from '../live.ts';
import {
  colors,
  exitWith,
  FAULTS_FOUND,
  inert,
  interruption,
  moreRows,
  note,
  orThrow,
  print,
  table,
  toJson,
} from '../terminal.ts';

export interface BudgetOptions extends WorkspaceOptions, LiveOptions {
  live?: boolean;
  format: 'text' | 'json';
}

const SHOWN_ROWS = 15;

export async function budget(file: string, options: BudgetOptions): Promise<void> {
  const { live, model, format, run } = options;
  const workspace = openWorkspace({ run }, { model });
  const document = await openCatalog(workspace, file);
  const problem = findSettingsProblem(workspace, document, ['model', 'maxUpfrontTokens']);
  if (problem) throw new Error(`${file}: ${describeSettingsProblem(problem)}`);
  const estimate = await budgetWithSearches(workspace, document);
  const tokens = live ? await countOnApi(workspace, document, estimate, options) : estimate.tokens;
  const result = { ...estimate, tokens, saved: shareSaved(tokens) };
  print(
    format === 'json'
      ? [toJson({ source: live ? 'api' : 'estimate', ...result })]
      : describeBudget(result, live === true),
  );
  if (tokens.upfront <= (estimate.maxUpfrontTokens ?? Infinity)) return;
  note(`That is over the project's maxUpfrontTokens of ${thousands(estimate.maxUpfrontTokens!)}.`);
  exitWith(FAULTS_FOUND);
}

async function countOnApi(
  workspace: Workspace,
  document: Document,
  estimate: Budget,
  { provider, model }: LiveOptions,
): Promise<Tokens> {
  const plan = orThrow(planCount(workspace, document, { platform: provider, ...(model && { model }) }));
  const api = await connect({ provider, model: plan.model });
  const { countTokens } = await import('../../claude/count-tokens.ts');
  const counted = await countTokens(api, plan, estimate, interruption());
  if (counted.status !== 'ok') throw new Error(counted.status === 'cancelled' ? 'Cancelled.' : counted.message);
  return counted.tokens;
}

function describeBudget(whole: Budget, live: boolean): string[] {
  const { model, tokens, tools, namespaces, toolCount, deferredCount, uncounted, prompt, searchTool, searches } = whole;
  const section = (heading: string[], rows: string[][], numeric: number[]): string[] => {
    const [first, ...rest] = table([heading, ...rows.slice(0, SHOWN_ROWS)], numeric);
    return [colors.dim(first), ...rest, ...moreRows(rows.length - SHOWN_ROWS), ''];
  };
  const totals = [
    ['Fixed prompt', thousands(prompt), ''],
    ['Search tool', thousands(searchTool), ''],
    ['Everything loaded', thousands(tokens.all), plural(toolCount, 'tool')],
    [
      'Up front',
      thousands(tokens.upfront),
      `${thousands(toolCount - deferredCount)} loaded, ${thousands(deferredCount)} deferred`,
    ],
    ['A typical search adds', thousands(tokens.perSearch), ''],
    ['The worst search adds', thousands(searches.worst.tokens), ''],
    ['Saved up front', percentSaved(tokens), ''],
  ];
  return [
    ...section(
      ['Tokens', 'Tool', ''],
      tools.map(({ name, tokens: cost, deferred }) => [thousands(cost), inert(name), deferred ? 'deferred' : 'loaded']),
      [0],
    ),
    ...(namespaces.length > 1
      ? section(
          ['Tokens', 'Namespace', 'Tools', 'Up front'],
          namespaces.map((each) => [
            thousands(each.tokens),
            inert(each.name),
            thousands(each.tools),
            thousands(each.upfront),
          ]),
          [0, 2, 3],
        )
      : []),
    ...table(totals, [1]).map(colors.bold),
    '',
    ...describeSearchCosts(whole).map(inert),
    ...[describePartlyKnown(whole) ?? []].flat(),
    ...(uncounted.length > 0
      ? [`Not counted, since the file does not show their definitions: ${inert(uncounted.join(', '))}.`]
      : []),
    colors.dim(
      live
        ? `Totals counted by the API for ${inert(model)}; the rows, the fixed costs and the worst search are estimates.`
        : `Estimated for ${inert(model)}. --live has the API count.`,
    ),
  ];
}
