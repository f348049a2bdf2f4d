// The chart of ranks: a row for each tool, with a mark where its searches placed it, under the same for all tools.
import type { JSX } from 'preact';
import {
  countOf,
  FATES,
  RANK_COLUMNS,
  type Coverage,
  type CoveredTool,
  type Fate,
  type Page,
  type Placing,
  type RankSpread,
} from '../../../server/src/shared/coverage.ts';
import { ordinal, thousands } from '../../../server/src/shared/prose.ts';
import { LoadedBadge, More, SearchText, Section, type CoverageControls } from './coverage-parts.tsx';
import { ToolName } from './parts.tsx';

const FATE_LABELS: Record<Fate, string> = { returned: 'returned', loaded: 'found as loaded', missed: 'missed' };
const COLUMN_LABELS = [
  ...RANK_COLUMNS.map((last, index) => {
    const first = (RANK_COLUMNS[index - 1] ?? 0) + 1;
    return first === last ? `${last}` : last === Infinity ? `${first}+` : `${first}–${last}`;
  }),
  'none',
];

interface Props {
  coverage: Coverage;
  controls: CoverageControls;
}

export function RankChart({ coverage: { covered, spread, opened }, controls }: Props): JSX.Element | null {
  if (covered.total === 0) return null;
  const tallyLength = Math.max(...covered.items.map((tool) => tallyOf(tool.spread).length));
  return (
    <Section title="Where each tool ranks" note="the worst first">
      <div class="ranks" style={{ '--tally': `max(3em, ${1.1 * tallyLength}ch)` }}>
        <div class="rank-row overall">
          <ul class="key muted" aria-hidden="true">
            {FATES.filter((fate) => countOf(spread, fate) > 0).map((fate) => (
              <li key={fate}>
                <span class={`dot ${fate}`} /> {FATE_LABELS[fate]}
              </li>
            ))}
          </ul>
          <Histogram spread={spread} />
        </div>
        <div class="rank-row axis muted" aria-hidden="true">
          <span>Rank</span>
          <span class="strip">
            {COLUMN_LABELS.map((label) => (
              <span key={label}>{label}</span>
            ))}
          </span>
          <span class="tally">Found</span>
        </div>
        <ol>
          {covered.items.map((tool) => (
            <ToolRow
              key={tool.name}
              tool={tool}
              placings={opened?.name === tool.name ? opened.placings : undefined}
              controls={controls}
            />
          ))}
        </ol>
      </div>
      <More page={covered} onClick={() => controls.showMore('covered')} />
    </Section>
  );
}

function Histogram({ spread }: { spread: RankSpread }): JSX.Element {
  const totals = spread.map((column) => countOf([column], ...FATES));
  const tallest = Math.max(...totals);
  return (
    <span class="strip histogram" role="img" aria-label={`All tools: ${describeSpread(spread)}`}>
      {spread.map((column, index) => (
        <span key={index}>
          {totals[index]! > 0 && <span class="muted">{abridge(totals[index]!)}</span>}
          {FATES.filter((fate) => column[fate] > 0).map((fate) => (
            <span key={fate} class={`fill ${fate}`} style={{ height: `${(3.2 * column[fate]) / tallest}rem` }} />
          ))}
        </span>
      ))}
    </span>
  );
}

function ToolRow({
  tool: { name, isLoaded, spread },
  placings,
  controls,
}: {
  tool: CoveredTool;
  placings: Page<Placing> | undefined;
  controls: CoverageControls;
}): JSX.Element {
  const missed = countOf(spread, 'missed');
  return (
    <li>
      <div class="rank-row clickable" onClick={() => controls.toggle(name)}>
        <span class="label">
          <button
            type="button"
            class="twisty"
            data-stop
            aria-expanded={placings !== undefined}
            aria-label={`The searches of ${name}: ${describeSpread(spread)}`}
          />
          <ToolName name={name} />
          {isLoaded && <LoadedBadge />}
        </span>
        <span class="strip" aria-hidden="true" title={describeSpread(spread)}>
          {spread.map((column, index) => (
            <span key={index}>
              {FATES.filter((fate) => column[fate] > 0).map((fate) => (
                <span key={fate} class={`dot ${fate} ${column[fate] > 1 ? 'many' : ''}`}>
                  {column[fate] > 1 && abridge(column[fate])}
                </span>
              ))}
            </span>
          ))}
        </span>
        <span class={`tally ${missed > 0 ? 'short' : 'muted'}`} aria-hidden="true">
          {tallyOf(spread)}
        </span>
      </div>
      {placings && <Placings name={name} placings={placings} controls={controls} />}
    </li>
  );
}

function Placings({
  name,
  placings,
  controls,
}: {
  name: string;
  placings: Page<Placing>;
  controls: CoverageControls;
}): JSX.Element {
  return (
    <div class="placings">
      <ol>
        {placings.items.map((placing, index) => (
          <li key={index}>
            <span class={`dot ${placing.fate ?? 'unjudged'}`} />
            <span>
              <button
                type="button"
                class="link"
                data-stop
                title="Open in the Search tab"
                onClick={() => controls.explain(placing.search, name)}
              >
                <SearchText search={placing.search} />
              </button>{' '}
              <span class="muted">{describePlacing(placing)}</span>
            </span>
          </li>
        ))}
      </ol>
      <More page={placings} onClick={() => controls.showMore('placings')} />
    </div>
  );
}

function tallyOf(spread: RankSpread): string {
  const judged = countOf(spread, ...FATES);
  return judged > 0 ? `${countOf(spread, 'returned', 'loaded')}/${judged}` : '–';
}

function describePlacing({ fate, rank, winner }: Placing): string {
  if (!fate) return 'no offline result';
  const place = rank ? ordinal(rank) : 'no match';
  const verdict = { returned: place, loaded: `${place}, but loaded`, missed: `missed: ${place}` }[fate];
  return winner === undefined ? verdict : `${verdict}; ${winner} is first`;
}

function describeSpread(spread: RankSpread): string {
  const parts = spread.flatMap((column, index) =>
    FATES.filter((fate) => column[fate] > 0).map((fate) => {
      const place = index < RANK_COLUMNS.length ? `at rank ${COLUMN_LABELS[index]}` : 'with no match';
      return `${thousands(column[fate])} ${FATE_LABELS[fate]} ${place}`;
    }),
  );
  return parts.join(', ') || 'no offline result';
}

/** A column has room for about four characters. */
function abridge(amount: number): string {
  return amount.toLocaleString('en', { notation: 'compact' });
}
