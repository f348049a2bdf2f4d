import type { JSX } from 'preact';
import { send } from './host.ts';
import type { View } from './messages.ts';

/** What can be done about the coverage. */
export function CoverageActions({ view }: { view: View }): JSX.Element {
  return (
    <div class="line actions">
      {!view.catalog?.notDeferrable && (
        <button type="button" data-first-focus onClick={() => send({ type: 'setUp' })}>
          Set Up Tool Search…
        </button>
      )}
    </div>
  );
}
