import type { Catalog } from '../model/catalog.ts';
import type { Json, Path } from '../shared/json.ts';
import { quote, suggest } from '../shared/prose.ts';
import type { Fix } from './rule.ts';

export function renameFixes(catalog: Catalog, path: Path, name: string): Fix[] {
  const suggestion = suggest(name, catalog.indexByName.keys());
  return suggestion ? [changeTo(path, suggestion.text, false)] : [];
}

export function changeTo(path: Path, value: Json, safe: boolean): Fix {
  return { title: `Change to ${quote(value)}`, safe, changes: [{ op: 'set', path, value }] };
}
