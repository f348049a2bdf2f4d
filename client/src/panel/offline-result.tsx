import type { JSX } from 'preact';
import { stateOf, type Hit, type QueryWord, type Ranking } from '../../../server/src/shared/preview.ts';
import { send } from './host.ts';
import { count, Marked, Notice, ToolName } from './parts.tsx';

/** A limit can be 10,000, and more rows than this would make typing slow. */
export const MAX_ROWS = 200;

export function OfflineResult({
  ranking,
  live,
}: {
  ranking: Ranking;
  live: readonly string[] | undefined;
}): JSX.Element {
  const { tools, below, total, tiedOut, words, mightMatch, notes } = ranking;
  return (
    <section class="offline">
      <h2>
        Offline{' '}
        <span class="muted" role="status">
          {total > tools.length ? `${tools.length.toLocaleString('en')} of ` : ''}
          {count(total, 'match', 'matches')}
        </span>
      </h2>
      {words.length > 0 && (
        <p class="words">
          {words.map((word) => (
            <Word key={word.word} {...word} />
          ))}
        </p>
      )}
      {tools.length === 0 && <p>Nothing matches.</p>}
      <ol>
        {tools.slice(0, MAX_ROWS).map((hit) => (
          <Row key={hit.rank} hit={hit} flag={live && !live.includes(hit.name) ? 'offline only' : undefined} />
        ))}
      </ol>
      {tools.length > MAX_ROWS && (
        <p class="muted">{count(tools.length - MAX_ROWS, 'more tool')} returned but not shown.</p>
      )}
      {below.length > 0 && (
        <>
          <h3>
            Below the limit
            {tiedOut > 0 && ` · ${tiedOut.toLocaleString('en')} tied with the last result, and lost by list order`}
          </h3>
          <ol>
            {below.map((hit) => (
              <Row key={hit.rank} hit={hit} brief />
            ))}
          </ol>
        </>
      )}
      {mightMatch.length > 0 && (
        <>
          <h3>Might also match, if the whole schema is searched</h3>
          <ol>
            {mightMatch.map((hit) => (
              <Row key={hit.rank} hit={{ ...hit, rank: 0 }} brief />
            ))}
          </ol>
        </>
      )}
      {notes.map((note) => (
        <Notice key={note} kind="info">
          {note}
        </Notice>
      ))}
      <p class="footnote muted">A prediction, from a model fitted to recorded searches.</p>
    </section>
  );
}

function Word({ word, stem, tools }: QueryWord): JSX.Element {
  if (stem === undefined)
    return (
      <span class="word muted" title="A stop word, which is dropped">
        <s>{word}</s> stop word
      </span>
    );
  return (
    <span class={`word ${tools === 0 ? 'unknown' : ''}`} title={`Searched as "${stem}"`}>
      {word} <span class="muted">in {tools === 0 ? 'no tool' : count(tools, 'tool')}</span>
    </span>
  );
}

function Row({ hit, flag, brief }: { hit: Hit; flag?: string | undefined; brief?: boolean }): JSX.Element {
  const { name, index, rank, deferred, score, nameMarks, description, matches } = hit;
  return (
    <li class="row" onClick={() => send({ type: 'reveal', name, index })}>
      <span class="rank muted">{rank || '?'}</span>
      <div class="heading">
        <ToolName name={name} index={index} marks={nameMarks} />
        <span class={`state ${deferred ? '' : 'loaded'}`}>{stateOf(hit)}</span>
        {flag && <span class="flag">{flag}</span>}
      </div>
      {score !== undefined && (
        <span class="score muted" title="BM25 score">
          {score.toFixed(2)}
        </span>
      )}
      {!brief && description.text !== '' && (
        <p class="description">
          <Marked {...description} />
        </p>
      )}
      <p class="matches muted">
        {matches.map(({ word, share = 0, field, excerpt }) => (
          <span key={word} title={excerpt.text}>
            {word !== undefined && (
              <>
                <b>{word}</b> {Math.round(100 * share)}%{' '}
              </>
            )}
            in {field}
            {word === undefined && field !== 'name' && (brief === true || field !== 'description') && (
              <>
                : <Marked {...excerpt} />
              </>
            )}
          </span>
        ))}
      </p>
    </li>
  );
}
