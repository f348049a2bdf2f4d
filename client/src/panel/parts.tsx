// Small pieces that the tabs share. Users' text is only ever a child node, so it stays text.
import type { ComponentChildren, JSX } from 'preact';
import type { MarkedText } from '../../../server/src/shared/preview.ts';
import type { ToolAddress } from '../../../server/src/shared/protocol.ts';
import type { Span } from '../../../server/src/shared/span.ts';
import type { Failure } from '../claude/outcome.ts';
import { send } from './host.ts';
import type { CallKind, Unfinished } from './messages.ts';

export function count(amount: number, noun: string, many = `${noun}s`): string {
  return `${amount.toLocaleString('en')} ${amount === 1 ? noun : many}`;
}

interface ChoicesProps<Value extends string> {
  kind: 'tab' | 'radio';
  label: string;
  choices: Record<Value, string>;
  value: Value;
  onChoose: (value: Value) => void;
}

/** One tab stop, within which the arrow keys choose. */
export function Choices<Value extends string>({
  kind,
  label,
  choices,
  value,
  onChoose,
}: ChoicesProps<Value>): JSX.Element {
  const values = Object.keys(choices) as Value[];
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    const next = (values.indexOf(value) + (event.key === 'ArrowRight' ? 1 : values.length - 1)) % values.length;
    onChoose(values[next]!);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  };
  return (
    <div role={kind === 'tab' ? 'tablist' : 'radiogroup'} aria-label={label} onKeyDown={onKeyDown}>
      {values.map((choice) => (
        <button
          key={choice}
          type="button"
          role={kind}
          {...{ [kind === 'tab' ? 'aria-selected' : 'aria-checked']: choice === value }}
          tabIndex={choice === value ? 0 : -1}
          onClick={() => onChoose(choice)}
        >
          {choices[choice]}
        </button>
      ))}
    </div>
  );
}

export function Marked({ text, marks }: MarkedText): JSX.Element {
  const parts = marks.flatMap(({ start, end }, index) => [
    breakable(text.slice(marks[index - 1]?.end ?? 0, start)),
    <mark key={start}>{text.slice(start, end)}</mark>,
  ]);
  return (
    <>
      {parts}
      {breakable(text.slice(marks.at(-1)?.end ?? 0))}
    </>
  );
}

/** A long name wraps after an underscore, not in the middle of a word. */
function breakable(text: string): ComponentChildren[] {
  return text.split(/(?<=_)(?!_)/).flatMap((part, index) => (index === 0 ? part : [<wbr key={index} />, part]));
}

export function ToolName({ name, index, marks = [] }: ToolAddress & { marks?: Span[] }): JSX.Element {
  return (
    <button
      type="button"
      class="tool-name"
      title={`Show ${name} in the catalog`}
      onClick={(event) => (event.stopPropagation(), send({ type: 'reveal', name, index }))}
    >
      <Marked text={name} marks={marks} />
    </button>
  );
}

export function Notice({
  kind,
  children,
}: {
  kind: 'error' | 'warning' | 'info';
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      {children}
    </div>
  );
}

/** Starts a live call, and cancels it while it runs. The second click of a double click does neither. */
export function toggleCall(kind: CallKind, isRunning: boolean, { detail: clicks }: MouseEvent): void {
  if (clicks > 1) return;
  send(isRunning ? { type: 'cancel', kinds: [kind] } : { type: kind === 'search' ? 'run' : 'count' });
}

/** Every state of a live call that has no result. */
export function CallState({ state }: { state: Unfinished | Failure }): JSX.Element {
  if (state.status === 'running')
    return (
      <>
        <div class="progress" role="progressbar" aria-label="Waiting for the API" />
        {state.seconds !== undefined && (
          <p class="muted" role="timer">
            Waiting for the API… {state.seconds} s. Esc cancels.
          </p>
        )}
        {state.retry && <Notice kind="warning">{state.retry}</Notice>}
      </>
    );
  if (state.status === 'cancelled')
    return (
      <p class="muted" role="status">
        Cancelled.
      </p>
    );
  const cause = state.status === 'failed' ? state.cause : undefined;
  const tool = state.status === 'failed' ? state.tool : undefined;
  return (
    <Notice kind={state.status === 'no-key' ? 'info' : 'error'}>
      <p>{state.message}</p>
      {(state.status === 'no-key' || cause === 'key') && (
        <button type="button" onClick={() => send({ type: 'setKey' })}>
          Set API Key…
        </button>
      )}
      {(cause === 'model' || cause === 'network') && (
        <button type="button" onClick={() => send({ type: 'openSettings' })}>
          Open Settings
        </button>
      )}
      {tool !== undefined && (
        <button type="button" onClick={() => send({ type: 'reveal', name: tool })}>
          Go to the Tool
        </button>
      )}
    </Notice>
  );
}
