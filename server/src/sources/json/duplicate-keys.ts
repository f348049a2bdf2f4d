import { visit } from 'jsonc-parser';
import type { Spot } from '../../model/problem.ts';
import type { Path } from '../../shared/json.ts';
import { shiftSpan, type Span } from '../../shared/span.ts';
import type { Reading } from './reading.ts';
import type { Skeleton } from './skeleton.ts';

export function findDuplicateKeys(skeleton: Skeleton, reading: Reading): Spot[] {
  const { frame, lists } = skeleton;
  const inEntries = lists.flatMap((list) =>
    reading
      .entriesOf(list)
      .filter((_entry, index) => list.slots[index]!.hasDuplicateKeys)
      .flatMap((entry) =>
        findDuplicates(reading.textOf(entry)).map(({ path, span }) => ({
          entry,
          path,
          asWritten: true,
          span: shiftSpan(span, reading.whereIs(entry).value.start),
        })),
      ),
  );
  const inFrame = frame.documents.flatMap(({ start, end, hasDuplicateKeys }, index) =>
    findDuplicates(hasDuplicateKeys ? frame.text.slice(start, end) : '').map(({ path, span }) => ({
      path: frame.hasSeveral ? [index, ...path] : path,
      span: skeleton.spanFromFrame(shiftSpan(span, start)),
    })),
  );
  return [...inEntries, ...inFrame];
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
