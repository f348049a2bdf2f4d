import type { Catalog } from '../../model/catalog.ts';
import type { TurnBlock } from '../../model/turns.ts';
import type { Fix } from '../rule.ts';
import { removalFix } from './conversation.ts';

export function removalFixes(catalog: Catalog, block: TurnBlock): Fix[] {
  return [removalFix(catalog, block, 'result')];
}
