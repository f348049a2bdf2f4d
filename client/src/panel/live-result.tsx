import type { JSX } from 'preact';
import type { Hit } from '../../../server/src/shared/preview.ts';
import { describeSearch } from '../../../server/src/shared/search.ts';
import { describeChoice, describeCost, describeNoResult, type Exchange, type LiveOutcome } from '../claude/outcome.ts';
import { send } from './host.ts';
import type { LiveRun } from './messages.ts';
import { MAX_ROWS } from './offline-result.tsx';
import { CallState, Notice, ToolName } from './parts.tsx';

/** What the API returned, if it ran the very search that is predicted on the very same catalog. */
export function comparableNames({ outcome, isStale }: LiveRun): string[] | undefined {
  return outcome.status === 'ok' && !outcome.differs && !isStale ? outcome.returned : undefined;
}

export function LiveResult({ run, offline }: { run: LiveRun; offline: readonly Hit[] | undefined }): JSX.Element {
  const { outcome, changes, isStale } = run;
  const returned = comparableNames(run);
  const predicted = returned && offline?.map(({ name }) => name);
  return (
    <section class="live">
      <h2>
        API{' '}
        {predicted && (
          <span class="muted" role="status">
            {predicted.join() === returned.join() ? 'same as offline' : 'differs from offline'}
          </span>
        )}
      </h2>
      {isStale && 'model' in outcome && <Notice kind="info">The catalog has changed since this ran.</Notice>}
      {'model' in outcome ? <Answer outcome={outcome} predicted={predicted} /> : <CallState state={outcome} />}
      {'model' in outcome && (
        <div class="footnote muted">
          <p>{describeCost(outcome)}</p>
          {changes.length > 0 && <p>Before sending: {changes.join(' ')}</p>}
        </div>
      )}
    </section>
  );
}

function Answer({
  outcome,
  predicted,
}: {
  outcome: LiveOutcome & Exchange;
  predicted: readonly string[] | undefined;
}): JSX.Element {
  if (outcome.status === 'ok' && outcome.ran) {
    const search = <code>{describeSearch(outcome.ran)}</code>;
    return (
      <>
        {outcome.differs ? (
          <Notice kind="warning">Claude ran another search: {search}</Notice>
        ) : (
          <p class="ran muted">Ran {search}</p>
        )}
        <Names names={outcome.returned} predicted={predicted} />
      </>
    );
  }
  const { status, searches, called } = outcome;
  return (
    <>
      {searches.map((ran, index) => (
        <div key={index}>
          <p class="ran">
            Claude searched with <code>{describeSearch(ran.search)}</code>
          </p>
          {ran.returned ? <Names names={ran.returned} /> : <Notice kind="error">It {describeNoResult(ran)}</Notice>}
        </div>
      ))}
      {status === 'stopped' || (status === 'not-run' && searches.length === 0) ? (
        <Notice kind="warning">{outcome.message}</Notice>
      ) : (
        (status === 'ok' || called.length > 0) && (
          <p>
            {describeChoice(outcome, (name) => (
              <ToolName key={name} name={name} />
            ))}
          </p>
        )
      )}
    </>
  );
}

function Names({
  names,
  predicted,
}: {
  names: readonly string[];
  predicted?: readonly string[] | undefined;
}): JSX.Element {
  if (names.length === 0) return <p>Nothing matched.</p>;
  return (
    <ol>
      {names.slice(0, MAX_ROWS).map((name, index) => {
        const expected = predicted?.indexOf(name) ?? index;
        return (
          <li key={index} class="row" onClick={() => send({ type: 'reveal', name })}>
            <span class="rank muted">{index + 1}</span>
            <div class="heading">
              <ToolName name={name} />
              {expected !== index && (
                <span class="flag">{expected < 0 ? 'API only' : `offline rank ${expected + 1}`}</span>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
