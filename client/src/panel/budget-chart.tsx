import type { ComponentChildren, JSX } from 'preact';
import type { Budget } from '../../../server/src/shared/budget.ts';
import { count } from './parts.tsx';

export interface Row {
  label: ComponentChildren;
  /** How many tools it stands for. */
  tools: number;
  tokens: number;
  upfront: number;
  /** For the last column. */
  aside?: ComponentChildren;
  onClick?: () => void;
}

/** The rows, between one for what is paid beside the tools and one for the tools that have none, so that all add up. */
export function BudgetChart({ budget, rows }: { budget: Budget; rows: readonly Row[] }): JSX.Element {
  const { tokens, prompt, searchTool, toolCount } = budget;
  const fixed = prompt + searchTool;
  const most = Math.max(fixed, ...rows.map((row) => row.tokens));
  const unlisted = (whole: number, key: 'tools' | 'tokens' | 'upfront'): number =>
    rows.reduce((left, row) => left - row[key], whole);
  const otherTools = unlisted(toolCount, 'tools');
  return (
    <ol class="chart">
      <li
        class="fixed-cost"
        title={`${count(prompt, 'token')} for the prompt that any use of tools adds, and ${searchTool} for tool search`}
      >
        <span class="label">{searchTool > 0 ? 'Prompt and search tool' : 'Prompt'}</span>
        <Bar tokens={fixed} upfront={fixed} most={most} />
        <span class="muted">fixed</span>
      </li>
      {rows.map(({ label, aside, onClick, ...row }, index) => (
        <li key={index} class={onClick && 'clickable'} onClick={onClick}>
          <span class="label">{label}</span>
          <Bar tokens={row.tokens} upfront={row.upfront} most={most} />
          {aside}
        </li>
      ))}
      {otherTools > 0 && (
        // It has no bar, which would dwarf the others.
        <li class="other-tools muted">
          <span class="label">
            {count(otherTools, 'more tool')}, {count(unlisted(tokens.upfront - fixed, 'upfront'), 'token')} loaded
          </span>
          <span class="amount">{unlisted(tokens.all - prompt, 'tokens').toLocaleString('en')}</span>
        </li>
      )}
    </ol>
  );
}

function Bar({ tokens, upfront, most }: { tokens: number; upfront: number; most: number }): JSX.Element {
  const width = (part: number): { width: string } => ({ width: `${(100 * part) / most}%` });
  return (
    <>
      <span class="bar" aria-hidden="true">
        {upfront > 0 && <span class="swatch upfront" style={width(upfront)} />}
        {tokens > upfront && <span class="swatch" style={width(tokens - upfront)} />}
      </span>
      <span class="amount">{tokens.toLocaleString('en')}</span>
    </>
  );
}
