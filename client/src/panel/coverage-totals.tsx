import type { JSX } from 'preact';
import type { Coverage } from '../../../server/src/shared/coverage.ts';
import { percent, thousands } from '../../../server/src/shared/prose.ts';
import { count } from './parts.tsx';

const SHARES: Record<keyof Coverage['tools'], string> = {
  found: 'always found',
  missed: 'with misses',
  unjudged: 'not judged offline',
  uncovered: 'not covered',
};

/** The figures, and one bar that divides the catalog's tools by how they fare. */
export function CoverageTotals({
  coverage: { tools, searches, scores, problems },
}: {
  coverage: Coverage;
}): JSX.Element {
  const toolCount = tools.found + tools.missed + tools.unjudged + tools.uncovered;
  const judged = searches.passed + searches.failed;
  if (judged + searches.skipped === 0)
    return problems.length > 0 ? (
      <></>
    ) : (
      <p>
        This catalog has no saved searches yet. Try a search in the Search tab and choose <b>Save as Test</b>. This tab
        then shows where each tool ranks in the searches that expect it.
      </p>
    );

  const figures = [
    ['Tools covered', thousands(toolCount - tools.uncovered), ` of ${thousands(toolCount)}`],
    ['Searches passing', thousands(searches.passed), ` of ${thousands(judged)}`],
    ...(scores.searches > 0 ? [['Recall@5', recallAsPercent(scores.recallAt5), '']] : []),
  ];
  const shares = (Object.keys(SHARES) as (keyof typeof SHARES)[]).filter((share) => tools[share] > 0);
  return (
    <>
      <dl class="figures">
        {figures.map(([label, value, whole]) => (
          <div key={label}>
            <dt class="muted">{label}</dt>
            <dd>
              {value}
              <small class="muted">{whole}</small>
            </dd>
          </div>
        ))}
      </dl>
      <div class="shares" aria-hidden="true">
        {shares.map((share) => (
          <span key={share} class={`fill ${share}`} style={{ flexGrow: tools[share] }} />
        ))}
      </div>
      <ul class="key muted" aria-label="Tools">
        {shares.map((share) => (
          <li key={share}>
            <span class={`fill ${share}`} /> {thousands(tools[share])} {SHARES[share]}
          </li>
        ))}
      </ul>
      <p class="muted">
        Predicted offline
        {searches.skipped > 0 &&
          `, without ${count(searches.skipped, 'search', 'searches')} that only the API can judge`}
        .
      </p>
    </>
  );
}

/** A single miss among thousands must not round up to 100%. */
function recallAsPercent(recall: number): string {
  return percent(recall < 1 ? Math.min(recall, 0.99) : recall);
}
