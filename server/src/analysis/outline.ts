import { isTool, labelOf, type Entry } from '../catalog/entry.ts';
import { shiftSpan } from '../edit/text-edit.ts';
import type { Span } from '../protocol.ts';
import type { Document } from './document.ts';
import { nameSpan } from './names.ts';

export interface OutlineItem {
  name: string;
  detail: string;
  span: Span;
  nameSpan: Span;
}

const relativeNameSpans = new WeakMap<Entry, Span>();

export function outlineOf(
  { source }: Document,
  wanted: (name: string) => boolean = () => true,
  most = Infinity,
): OutlineItem[] {
  const items: OutlineItem[] = [];
  for (const [index, entry] of source.entries.entries()) {
    if (!isTool(entry) || !wanted(labelOf(entry))) continue;
    const span = source.list!.memberSpan(index);
    if (!relativeNameSpans.has(entry)) relativeNameSpans.set(entry, shiftSpan(nameSpan(source, index), -span.start));
    if (
      items.push({
        name: labelOf(entry).trim() || '""',
        detail: entry.loading,
        span,
        nameSpan: shiftSpan(relativeNameSpans.get(entry)!, span.start),
      }) >= most
    )
      break;
  }
  return items;
}
