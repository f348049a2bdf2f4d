import type { JSX } from 'preact';
import { describeTuning, type TunedTool } from '../../../server/src/shared/tuning.ts';
import { send } from './host.ts';
import type { TuningRun } from './messages.ts';
import { count, Notice, ToolName } from './parts.tsx';

const SHOWN_CHANGES = 50;
const SHOWN_UNWRITABLE = 10;

const NEXT_STEP = {
  unchanged: undefined,
  'in review': 'Tick the changes to take in the Refactor Preview, and apply them. The figures are for all of them.',
  reviewed: 'The changes that you ticked were made, and one Undo takes them back. The figures are for all of them.',
  discarded: 'Nothing was changed.',
};

export function TuningResult({ run }: { run: TuningRun }): JSX.Element {
  if (run.status === 'running')
    return (
      <div role="status">
        <div class="progress" role="progressbar" aria-label="Tuning" />
        <p class="muted">{run.stage}…</p>
      </div>
    );
  if (run.status === 'refused') return <Notice kind="warning">{run.message}</Notice>;
  const [headline, ...details] = describeTuning(run.report);
  const { changes, unwritable } = run.report;
  return (
    <Notice kind="info">
      <p>
        <b>{headline}</b>
      </p>
      {details.length > 0 && <p>{details.join(' ')}</p>}
      {unwritable.slice(0, SHOWN_UNWRITABLE).map(({ name, reason, line }) => (
        <p key={name}>
          <ToolName name={name} /> cannot be changed. {reason} {line && `Try adding: ${line}`}
        </p>
      ))}
      {unwritable.length > SHOWN_UNWRITABLE && (
        <p>
          The same goes for {count(unwritable.length - SHOWN_UNWRITABLE, 'more tool')}, which "toolwright tune" lists.
        </p>
      )}
      <p>
        {NEXT_STEP[run.status]}{' '}
        <button type="button" class="link" onClick={() => send({ type: 'dismissTuning' })}>
          Dismiss
        </button>
      </p>
      {run.status === 'in review' && <ProposedLines changes={changes} />}
    </Notice>
  );
}

/** The refactor preview cuts a long description off before its new words. */
function ProposedLines({ changes }: { changes: readonly TunedTool[] }): JSX.Element {
  return (
    <>
      {changes.slice(0, SHOWN_CHANGES).map(({ name, line }) => (
        <p key={name}>
          <ToolName name={name} /> {line}
        </p>
      ))}
      {changes.length > SHOWN_CHANGES && <p>The preview has {count(changes.length - SHOWN_CHANGES, 'more line')}.</p>}
    </>
  );
}
