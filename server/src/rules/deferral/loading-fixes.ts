import type { Catalog } from '../../model/catalog.ts';
import { addSearchTool, loadChanges } from '../../model/deferral.ts';
import { nameOf, type Entry } from '../../model/entry.ts';
import type { Fix } from '../rule.ts';

export function loadFix(entry: Entry, safe = false): Fix {
  return {
    title: `Load ${nameOf(entry)} up front`,
    safe,
    edits: [{ entry, changes: loadChanges(entry) }],
  };
}

export function addSearchToolFixes(catalog: Catalog): Fix[] {
  return [
    { title: 'Add the BM25 search tool', edits: [addSearchTool(catalog, 'bm25')] },
    { title: 'Add the regex search tool', edits: [addSearchTool(catalog, 'regex')] },
  ];
}
