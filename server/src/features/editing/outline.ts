import { isTool, labelOf } from '../../model/entry.ts';
import type { Place } from '../../shared/span.ts';
import type { Document } from '../../workspace/document.ts';
import { nameSpan } from './mentions.ts';

export interface OutlineItem {
  name: string;
  detail: string;
  span: Place;
  nameSpan: Place;
}

export function outlineOf(
  document: Document,
  wanted: (name: string) => boolean = () => true,
  most = Infinity,
): OutlineItem[] {
  return document.entries
    .filter((entry) => isTool(entry) && wanted(labelOf(entry)))
    .slice(0, most)
    .map((entry) => {
      const span = document.source.extentOf(entry);
      const name = nameSpan(document, entry);
      // Through an alias, the name may be written somewhere else.
      const isInside = span.file === name.file && span.start <= name.start && name.end <= span.end;
      return { name: labelOf(entry).trim() || '""', detail: entry.loading, span, nameSpan: isInside ? name : span };
    });
}
