import type { Entry } from '../../model/entry.ts';
import type { ImportNote } from '../../shared/import.ts';
import type { Json, Path } from '../../shared/json.ts';
import type { Document } from '../../workspace/document.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { digitRestorer } from './large-integers.ts';

/** Like `digitRestorer`, from the files and the programs' output behind the tools of a package. */
export function digitRestorerOfPackage(
  workspace: Workspace,
  home: Document,
  { entries, label, notes }: { entries: readonly Entry[]; label: string; notes: ImportNote[] },
): (json: string) => string {
  const numbers = entries.flatMap((entry) => largeIntegersIn(entry.tool, []).map((each) => ({ ...each, entry })));
  const files = new Set(numbers.map(({ entry, path }) => home.fileOf(home.source.locate({ entry, path }))));
  const outputs = (workspace.packages.at(home.path)?.programs ?? []).map(({ program }) =>
    workspace.outputs.of(program),
  );
  const texts = [
    ...Array.from(files, ({ buffer }) => buffer.text),
    ...outputs.flatMap((output) => (output && 'text' in output ? output.text : [])),
  ];
  const restore = digitRestorer(
    texts.map((text) => ({ label, text })),
    notes,
  );
  for (const rounded of new Set(numbers.map(({ value }) => String(value))))
    if (restore(rounded) === rounded && !texts.some((text) => text.includes(rounded)))
      notes.push({
        kind: 'skipped',
        subject: label,
        detail: `the last digits of ${rounded}, which is not written out`,
      });
  return restore;
}

function largeIntegersIn(value: Json | undefined, path: Path): { path: Path; value: number }[] {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? [{ path, value }] : [];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    largeIntegersIn(inner, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}
