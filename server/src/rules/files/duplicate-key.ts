import { visit } from 'jsonc-parser';
import type { Path } from '../../catalog/json.ts';
import { quote } from '../../prose.ts';
import type { Span } from '../../protocol.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  summary: 'An object has the same key twice.',
  why: 'Parsers keep the last value and drop the first without a word. In VS Code, its own JSON support reports this instead.',
  source: SOURCES.json,
  samples: {
    bad: '[{ "name": "track", "name": "track_parcel", "input_schema": { "type": "object" } }]',
    good: [tool()],
  },
  checkEntry({ entry, subject, text, report }): void {
    if (!entry.slot.hasDuplicateKeys) return;
    for (const { path, span } of findDuplicates(text()))
      report({ path, span, asWritten: true, message: describe(subject, path) });
  },
  checkFile({ source, report }): void {
    if (!source.frame.hasDuplicateKeys) return;
    for (const { path, span } of findDuplicates(source.frame.text))
      report({ path, span: source.fromFrame(span), message: describe('This file', path) });
  },
};

function describe(subject: string, path: Path): string {
  return `${subject} repeats the key ${quote(path.at(-1))}, so the earlier value is lost.`;
}

function findDuplicates(text: string): { path: Path; span: Span }[] {
  const duplicates: { path: Path; span: Span }[] = [];
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, start, length, _line, _character, parentPath) {
      if (open.at(-1)!.has(key))
        duplicates.push({ path: [...parentPath(), key], span: { start, end: start + length } });
      open.at(-1)!.add(key);
    },
  });
  return duplicates;
}
