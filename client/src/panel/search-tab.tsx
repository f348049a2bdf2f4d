import type { JSX } from 'preact';
import type { SearchProblem } from '../../../server/src/shared/preview.ts';
import {
  DEFAULT_LIMIT,
  MAX_LIMIT,
  MAX_SEARCH_LENGTH,
  SEARCH_FIELD,
  type Search,
} from '../../../server/src/shared/search.ts';
import { send } from './host.ts';
import { comparableNames, LiveResult } from './live-result.tsx';
import type { Form, View } from './messages.ts';
import { OfflineResult } from './offline-result.tsx';
import { Choices, Notice, toggleCall } from './parts.tsx';

const MODES = { bm25: 'BM25', regex: 'Regex', task: 'Task' };
const PROMPTS = {
  bm25: {
    placeholder: 'Words, such as: post a message',
    about: 'Type a query as Claude would. The list shows what the API is predicted to return, and why.',
  },
  regex: {
    placeholder: 'A Python pattern, such as: ^slack_',
    about: 'Type a Python regular expression. It is matched, ignoring case, against names, descriptions and arguments.',
  },
  task: {
    placeholder: "A user's message",
    about: 'Claude writes its own searches for a task, so it runs only on the API. No tool is run.',
  },
};

export function SearchTab({
  form: { search },
  view,
  onChange,
}: {
  form: Form;
  view: View;
  onChange: (part: Partial<Form>) => void;
}): JSX.Element {
  const { mode, text, limit } = search;
  const { live, verdict } = view;
  const preview = text === '' || mode === 'task' ? undefined : view.preview;
  const ranking = preview?.status === 'ok' ? preview : undefined;
  const length = Array.from(text).length;
  const most = mode === 'task' ? Infinity : MAX_SEARCH_LENGTH[mode];
  const isRunning = live?.outcome.status === 'running';
  const canRun = text !== '' && preview?.status !== 'invalid';
  const edit = (part: Partial<Search>): void => onChange({ search: { ...search, ...part } });
  const onKeyDown = (event: KeyboardEvent): void => {
    // A plain Enter is too easy to press for something that is billed.
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat && canRun) send({ type: 'run' });
  };

  return (
    <>
      <div class="controls" onKeyDown={onKeyDown}>
        <div class="line">
          <Choices
            kind="radio"
            label="Kind of search"
            choices={MODES}
            value={mode}
            onChoose={(chosen) => edit({ mode: chosen })}
          />
          {mode !== 'task' && (
            <label class="limit muted">
              Limit
              <input
                type="number"
                min={1}
                max={MAX_LIMIT}
                placeholder={String(DEFAULT_LIMIT)}
                value={limit ?? ''}
                onInput={({ currentTarget: { value } }) => edit({ limit: value === '' ? undefined : Number(value) })}
              />
            </label>
          )}
        </div>
        <div class={`box ${preview?.status === 'invalid' ? 'invalid' : ''}`}>
          <input
            id="search"
            data-first-focus
            class={mode}
            type="text"
            spellcheck={false}
            autocomplete="off"
            aria-label={SEARCH_FIELD[mode]}
            aria-invalid={preview?.status === 'invalid'}
            placeholder={PROMPTS[mode].placeholder}
            value={text}
            onInput={({ currentTarget }) => edit({ text: currentTarget.value })}
          />
          {mode !== 'task' && (
            <span class={`counter ${length > most ? 'over' : 'muted'}`}>
              {length}/{most}
            </span>
          )}
        </div>
        {preview && preview.status !== 'ok' && <Problem problem={preview} text={text} />}
        <div class="line actions">
          <button
            type="button"
            class="primary"
            disabled={!canRun && !isRunning}
            title={isRunning ? 'Escape' : 'Ctrl+Enter. Billed to your account.'}
            onClick={(event) => toggleCall('search', isRunning, event)}
          >
            {isRunning ? 'Cancel' : 'Run on API'}
          </button>
          <button type="button" disabled={!canRun} onClick={() => send({ type: 'save' })}>
            Save as Test…
          </button>
          {mode !== 'task' && (
            <button type="button" disabled={!ranking} onClick={() => send({ type: 'pickSubject' })}>
              Why Not This Tool?
            </button>
          )}
        </div>
      </div>

      {!preview && !live && <p class="muted">{PROMPTS[mode].about}</p>}
      {ranking && verdict && (
        <section class={`verdict ${verdict.returned ? 'returned' : ''}`} role="status">
          <button
            type="button"
            class="close"
            aria-label="Close the explanation"
            onClick={() => onChange({ subject: undefined })}
          >
            ×
          </button>
          <strong>{verdict.summary}</strong>
          {verdict.causes.length > 0 && (
            <ul>
              {verdict.causes.map((cause) => (
                <li key={cause}>{cause}</li>
              ))}
            </ul>
          )}
        </section>
      )}
      <div class={ranking && live ? 'columns' : ''}>
        {live && <LiveResult run={live} offline={ranking?.tools} />}
        {ranking && <OfflineResult ranking={ranking} live={live && comparableNames(live)} />}
      </div>
    </>
  );
}

function Problem({
  problem: { status, message, position, advice },
  text,
}: {
  problem: SearchProblem;
  text: string;
}): JSX.Element {
  const characters = Array.from(text);
  return (
    <Notice kind={status === 'invalid' ? 'error' : 'warning'}>
      <p>{message}</p>
      {position !== undefined && (
        <p>
          <code>
            {characters.slice(0, position).join('')}
            <mark class="fault">{characters[position] ?? ' '}</mark>
            {characters.slice(position + 1).join('')}
          </code>
        </p>
      )}
      {advice && <p>{advice}</p>}
    </Notice>
  );
}
