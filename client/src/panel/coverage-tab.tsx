import type { JSX } from 'preact';
import type { Coverage, CoverageList, CoverageQuery } from '../../../server/src/shared/coverage.ts';
import type { Search } from '../../../server/src/shared/search.ts';
import { CoverageActions } from './coverage-actions.tsx';
import { Displacers, FaultySearches, Uncovered } from './coverage-lists.tsx';
import type { CoverageControls } from './coverage-parts.tsx';
import { RankChart } from './coverage-ranks.tsx';
import { CoverageTotals } from './coverage-totals.tsx';
import { send } from './host.ts';
import type { Form, View } from './messages.ts';
import { Notice } from './parts.tsx';
import './coverage.css';

export function CoverageTab({
  form,
  view,
  onChange,
}: {
  form: Form;
  view: View;
  onChange: (part: Partial<Form>) => void;
}): JSX.Element {
  const { coverage, isCoverageUpdating } = view;
  const query = form.coverage ?? {};
  const ask = (part: CoverageQuery): void => onChange({ coverage: { ...query, ...part } });
  const controls: CoverageControls = {
    showMore: (list: CoverageList) => ask({ pages: { ...query.pages, [list]: (query.pages?.[list] ?? 1) + 1 } }),
    toggle: (name: string) =>
      ask({ opened: name === query.opened ? undefined : name, pages: { ...query.pages, placings: 1 } }),
    explain: (search: Search, subject: string) => onChange({ tab: 'search', search, subject }),
  };
  return (
    <div class="coverage">
      {(!coverage || isCoverageUpdating) && (
        <div class="progress" role="progressbar" aria-label="Running the saved searches" />
      )}
      {coverage && (
        <>
          <Problems problems={coverage.problems} />
          <CoverageTotals coverage={coverage} />
          <CoverageActions view={view} />
          <div class="box">
            <input
              id="filter"
              data-first-focus
              type="text"
              spellcheck={false}
              autocomplete="off"
              aria-label="Filter tools by name"
              placeholder="Filter tools by name"
              value={query.filter ?? ''}
              onInput={({ currentTarget }) => ask({ filter: currentTarget.value, pages: {} })}
            />
          </div>
          {query.filter && coverage.covered.total + coverage.uncovered.total === 0 && (
            <p class="muted" role="status">
              No tool has that in its name.
            </p>
          )}
          <FaultySearches faulty={coverage.faulty} controls={controls} />
          <div class="panes">
            <RankChart coverage={coverage} controls={controls} />
            <div>
              <Displacers displacers={coverage.displacers} controls={controls} />
              <Uncovered coverage={coverage} controls={controls} />
            </div>
          </div>
        </>
      )}
    </div>
  );
}

function Problems({ problems }: Pick<Coverage, 'problems'>): JSX.Element {
  return (
    <>
      {problems.map(({ uri, message }) => (
        <Notice key={uri} kind="warning">
          <button type="button" class="link" onClick={() => send({ type: 'open', uri })}>
            {decodeURIComponent(uri.split('/').at(-1)!)}
          </button>{' '}
          cannot be read in full, so this picture is incomplete. {message}
        </Notice>
      ))}
    </>
  );
}
