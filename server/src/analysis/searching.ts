import type { Preview, Search, Verdict } from '../protocol.ts';
import { preview } from '../search/preview.ts';
import { whyNot } from '../search/why-not.ts';
import type { Document } from './document.ts';

export function previewSearch({ searcher }: Document, search: Search): Preview {
  return preview(searcher, search);
}

export function explainTool({ searcher }: Document, search: Search, name: string): Verdict {
  return whyNot(searcher, search, name);
}
