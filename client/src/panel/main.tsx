import { render, type JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { BudgetTab } from './budget-tab.tsx';
import { CoverageTab } from './coverage-tab.tsx';
import { rememberCatalog, send, storedForm, submitForm } from './host.ts';
import type { Form, Tab, ToPanel, View } from './messages.ts';
import { Choices, count, Notice } from './parts.tsx';
import { SearchTab } from './search-tab.tsx';
import './panel.css';

const TABS: Record<Tab, string> = { search: 'Search', coverage: 'Coverage', budget: 'Budget' };

const ROW_STOPS = '#search, #filter, [data-stop], .tool-name:not(.rank-row *)';

function App(): JSX.Element {
  const [form, setForm] = useState<Form>(() => storedForm() ?? { tab: 'search', search: { mode: 'bm25', text: '' } });
  const [view, setView] = useState<View>();
  const [focusRequests, setFocusRequests] = useState(0);
  const hasChosenMode = useRef(storedForm() !== undefined);
  const change = (part: Partial<Form>): void => setForm((current) => ({ ...current, ...part }));
  // A button that leads to another tab goes away, and would take the focus with it.
  const changeAndFollow = (part: Partial<Form>): void => {
    change(part);
    if (part.tab) setFocusRequests((count) => count + 1);
  };

  useLayoutEffect(() => {
    window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
      if (data.type === 'view') return setView(data.view);
      if (data.type === 'refocus') return window.focus();
      hasChosenMode.current ||= data.form.search !== undefined;
      change(data.form);
      setFocusRequests((count) => count + 1);
    });
    window.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') send({ type: 'cancel', kinds: ['search', 'count'] });
    });
    send({ type: 'ready' });
  }, []);
  useLayoutEffect(() => submitForm(form), [form]);

  const catalog = view?.catalog;
  useEffect(() => {
    // A fresh panel starts with the kind of search that the catalog uses.
    if (catalog?.modes[0] && !hasChosenMode.current)
      setForm((current) => ({ ...current, search: { ...current.search, mode: catalog.modes[0]! } }));
    hasChosenMode.current ||= catalog !== undefined;
  }, [catalog]);
  useEffect(() => catalog && rememberCatalog(catalog.uri), [catalog?.uri]);
  const servedRequest = useRef(0);
  useEffect(() => {
    const first = document.querySelector<HTMLElement>('[data-first-focus]');
    // A catalog also comes and goes as the user types, and the editor must then keep the keys.
    if (!first || (servedRequest.current === focusRequests && !document.hasFocus())) return;
    servedRequest.current = focusRequests;
    first.focus();
  }, [focusRequests, catalog === undefined]);
  const hasCoverage = view?.coverage !== undefined;
  useEffect(() => {
    // The Coverage tab has nothing to focus until its data has come.
    if (hasCoverage && document.hasFocus() && document.activeElement === document.body)
      document.querySelector<HTMLElement>('[data-first-focus]')?.focus();
  }, [hasCoverage]);

  if (!view) return <main aria-busy="true" />;
  if (!catalog) {
    return (
      <main class="empty">
        <h1>No catalog is open</h1>
        <p>
          Open a file that defines tools: TypeScript, JavaScript or Python code, or a JSON or YAML list. The panel
          follows it as you type.
        </p>
        <button class="primary" data-first-focus onClick={() => send({ type: 'import' })}>
          Import Tools…
        </button>
      </main>
    );
  }
  return (
    <>
      <header>
        <Choices kind="tab" label="View" choices={TABS} value={form.tab} onChoose={(tab) => change({ tab })} />
        <span class="catalog muted" title={catalog.name}>
          {catalog.name} · {count(catalog.toolCount, 'tool')}, {catalog.deferredCount.toLocaleString('en')} deferred
        </span>
      </header>
      <main aria-label={TABS[form.tab]} onKeyDown={moveBetweenRows}>
        {catalog.choice && <Notice kind="info">{catalog.choice}</Notice>}
        {catalog.unread && <Notice kind="warning">{catalog.unread}</Notice>}

        {form.tab === 'search' && <SearchTab form={form} view={view} onChange={change} />}
        {form.tab === 'coverage' && <CoverageTab form={form} view={view} onChange={changeAndFollow} />}
        {form.tab === 'budget' && view.budget && (
          <BudgetTab budget={view.budget} counted={view.count} canDefer={!catalog.notDeferrable} />
        )}
      </main>
    </>
  );
}

/** Up and down go from the search box through the rows, as in VS Code's own lists. */
function moveBetweenRows(event: KeyboardEvent): void {
  const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
  const stops = [...document.querySelectorAll<HTMLElement>(ROW_STOPS)];
  const target = event.target as HTMLElement;
  const current = stops.indexOf(target.closest('.rank-row')?.querySelector<HTMLElement>(ROW_STOPS) ?? target);
  if (step === 0 || current < 0) return;
  event.preventDefault();
  stops[current + step]?.focus();
}

render(<App />, document.body);
