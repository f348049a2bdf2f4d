// Small pieces that the sections of the Coverage tab share.
import type { ComponentChildren, JSX } from 'preact';
import type { CoverageList, Page } from '../../../server/src/shared/coverage.ts';
import { thousands } from '../../../server/src/shared/prose.ts';
import type { Search } from '../../../server/src/shared/search.ts';

export interface CoverageControls {
  showMore: (list: CoverageList) => void;
  /** Lists a tool's searches, or hides them again. */
  toggle: (name: string) => void;
  /** Opens a search in the Search tab, which tells where the `subject` ranks and why. */
  explain: (search: Search, subject: string) => void;
}

export function Section({
  title,
  note,
  children,
}: {
  title: string;
  note: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>
        {title} <span class="muted">{note}</span>
      </h2>
      {children}
    </section>
  );
}

export function More({ page, onClick }: { page: Page<unknown>; onClick: () => void }): JSX.Element | null {
  if (page.items.length === page.total) return null;
  return (
    <p class="more muted">
      {thousands(page.items.length)} of {thousands(page.total)} shown.{' '}
      <button type="button" class="link" data-stop onClick={onClick}>
        Show more
      </button>
    </p>
  );
}

export function SearchText({ search: { mode, text } }: { search: Search }): JSX.Element {
  return mode === 'regex' ? <code>{text}</code> : <q>{text}</q>;
}

export function LoadedBadge(): JSX.Element {
  return <span class="state loaded">loaded</span>;
}
