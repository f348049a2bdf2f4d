import type { JSX } from 'preact';
import type { Coverage } from '../../../server/src/shared/coverage.ts';
import { thousands } from '../../../server/src/shared/prose.ts';
import { LoadedBadge, More, SearchText, Section, type CoverageControls } from './coverage-parts.tsx';
import { send } from './host.ts';
import { count, ToolName } from './parts.tsx';

type Props<Key extends keyof Coverage> = Pick<Coverage, Key> & { controls: CoverageControls };

export function Displacers({ displacers, controls }: Props<'displacers'>): JSX.Element | null {
  if (displacers.length === 0) return null;
  return (
    <Section title="Taking another's place" note="in searches with a miss">
      <ol class="displacers">
        {displacers.map(({ name, searches, displaced: { items, total } }) => (
          <li key={name}>
            <span class="label">
              <ToolName name={name} />
            </span>
            <span class="bar" aria-hidden="true">
              <span class="fill missed" style={{ width: `${(100 * searches) / displacers[0]!.searches}%` }} />
            </span>
            <span class="amount">{count(searches, 'search', 'searches')}</span>
            <p class="muted">
              ahead of{' '}
              {items.map((loser, index) => (
                <span key={loser.name}>
                  {index > 0 && ', '}
                  <button
                    type="button"
                    class="link"
                    title="Open such a search in the Search tab"
                    onClick={() => controls.explain(loser.search, loser.name)}
                  >
                    {loser.name}
                  </button>
                </span>
              ))}
              {total > items.length && ` and ${thousands(total - items.length)} more`}
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function Uncovered({
  coverage: { uncovered, problems },
  controls,
}: {
  coverage: Coverage;
  controls: CoverageControls;
}): JSX.Element | null {
  if (uncovered.total === 0) return null;
  const note = `${count(uncovered.total, 'tool')} that no ${problems.length > 0 ? 'readable ' : ''}search covers`;
  return (
    <Section title="Not covered" note={note}>
      <ul class="chips">
        {uncovered.items.map(({ name, isLoaded }) => (
          <li key={name}>
            <ToolName name={name} /> {isLoaded && <LoadedBadge />}
          </li>
        ))}
      </ul>
      <More page={uncovered} onClick={() => controls.showMore('uncovered')} />
    </Section>
  );
}

export function FaultySearches({ faulty, controls }: Props<'faulty'>): JSX.Element | null {
  if (faulty.total === 0) return null;
  return (
    <Section title="Other faults" note={count(faulty.total, 'search', 'searches')}>
      <ol class="faulty">
        {faulty.items.map(({ uri, range, search, reason }, index) => (
          <li key={index}>
            <button
              type="button"
              class="link"
              data-stop
              title="Show it in its file"
              onClick={() => send({ type: 'open', uri, range })}
            >
              {search?.text ? <SearchText search={search} /> : `Line ${range.start.line + 1}`}
            </button>
            <p class="muted">{reason}</p>
          </li>
        ))}
      </ol>
      <More page={faulty} onClick={() => controls.showMore('faulty')} />
    </Section>
  );
}
