import type { JSX } from 'preact';
import { send } from './host.ts';
import type { View } from './messages.ts';
import { TuningResult } from './tuning-result.tsx';

/** What can be done about the coverage. */
export function CoverageActions({ view: { catalog, coverage, tuning } }: { view: View }): JSX.Element {
  const isRunning = tuning?.status === 'running';
  return (
    <>
      <div class="line actions">
        <button
          type="button"
          data-first-focus
          class={coverage && coverage.tools.missed > 0 && !isRunning ? 'primary' : ''}
          title={isRunning ? undefined : 'Propose the words that missed tools lack'}
          onClick={() => send({ type: isRunning ? 'dismissTuning' : 'tune' })}
          onKeyDown={({ key }) => key === 'Escape' && isRunning && send({ type: 'dismissTuning' })}
        >
          {isRunning ? 'Cancel Tuning' : 'Tune…'}
        </button>
        <button
          type="button"
          title="Have Claude write searches for the tools that have too few"
          onClick={() => send({ type: 'draft' })}
        >
          Draft Searches…
        </button>
        {!catalog?.notDeferrable && (
          <button type="button" onClick={() => send({ type: 'setUp' })}>
            Set Up Tool Search…
          </button>
        )}
      </div>
      {tuning && <TuningResult run={tuning} />}
    </>
  );
}
