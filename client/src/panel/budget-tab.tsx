import type { JSX } from 'preact';
import {
  describePartlyKnown,
  describeSearchCosts,
  percentSaved,
  type Budget,
} from '../../../server/src/shared/budget.ts';
import { BudgetChart } from './budget-chart.tsx';
import { send } from './host.ts';
import type { Count } from './messages.ts';
import { CallState, count, Notice, toggleCall, ToolName } from './parts.tsx';
import './budget.css';

const CHARTED_NAMESPACES = 12;

export function BudgetTab({
  budget,
  counted,
  canDefer,
}: {
  budget: Budget;
  counted: Count | undefined;
  canDefer: boolean;
}): JSX.Element {
  const { tools, namespaces, toolCount, model, uncounted, maxUpfrontTokens, searches } = budget;
  const isCounted = counted?.status === 'ok';
  const isRunning = counted?.status === 'running';
  const tokens = isCounted ? counted.tokens : budget.tokens;
  const amount = (value: number, isExact = isCounted): string =>
    `${isExact || value === 0 ? '' : '≈'}${value.toLocaleString('en')}`;
  const figures = {
    'Up front': amount(tokens.upfront),
    'All loaded': amount(tokens.all),
    Saved: percentSaved(tokens),
    'Per search': amount(tokens.perSearch, isCounted && searches.count === 0),
    'Worst search': amount(searches.worst.tokens, false),
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt class="muted">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <p class="muted budget-note">
        {isCounted
          ? `Tokens, counted by the API for ${model}. The search tool and the bars are estimates.`
          : `Tokens, estimated for ${model}.`}
        {describeSearchCosts(budget).map((sentence) => ` ${sentence}`)}
        {budget.partlyKnownCount > 0 && ` ${describePartlyKnown(budget)}`}
        {uncounted.length > 0 &&
          ` Not counted, since the file does not show their definitions: ${uncounted.join(', ')}.`}
      </p>
      {maxUpfrontTokens !== undefined && tokens.upfront > maxUpfrontTokens && (
        <Notice kind="error">This is over the project's limit of {count(maxUpfrontTokens, 'token')} up front.</Notice>
      )}
      <div class="line actions">
        {canDefer && (
          <button
            type="button"
            data-first-focus
            class={budget.deferredCount === 0 ? 'primary' : ''}
            onClick={() => send({ type: 'setUp' })}
          >
            Set Up Tool Search…
          </button>
        )}
        <button
          type="button"
          data-first-focus
          title="Counting is free"
          onClick={(event) => toggleCall('count', isRunning, event)}
        >
          {isRunning ? 'Cancel' : 'Count on API'}
        </button>
        <span class="legend muted">
          <span class="swatch upfront" /> loaded <span class="swatch" /> deferred
        </span>
      </div>
      {counted && counted.status !== 'ok' && <CallState state={counted} />}

      {namespaces.length > 1 && (
        <section>
          <h2>
            Namespaces{' '}
            {namespaces.length > CHARTED_NAMESPACES && <span class="muted">the {CHARTED_NAMESPACES} heaviest</span>}
          </h2>
          <BudgetChart
            budget={budget}
            rows={namespaces.slice(0, CHARTED_NAMESPACES).map(({ name, ...row }) => ({
              ...row,
              label: name,
              aside: <span class="muted">{count(row.tools, 'tool')}</span>,
            }))}
          />
        </section>
      )}
      <section>
        <h2>
          Tools{' '}
          {toolCount > tools.length && (
            <span class="muted">
              the {tools.length} heaviest of {toolCount.toLocaleString('en')}
            </span>
          )}
        </h2>
        <BudgetChart
          budget={budget}
          rows={tools.map(({ name, index, tokens: cost, deferred }) => ({
            label: <ToolName name={name} index={index} />,
            tools: 1,
            tokens: cost,
            upfront: deferred ? 0 : cost,
            onClick: () => send({ type: 'reveal', name, index }),
            aside: canDefer && (
              <button
                type="button"
                class="link"
                aria-label={`${deferred ? 'Load' : 'Defer'} ${name}`}
                onClick={(event) => (
                  event.stopPropagation(),
                  send({ type: 'toggle', name, index, deferred: !deferred })
                )}
              >
                {deferred ? 'Load' : 'Defer'}
              </button>
            ),
          }))}
        />
      </section>
    </>
  );
}
