import type { Document } from '../../workspace/document.ts';
import { namesPrograms } from '../../workspace/folders.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { checkerOf } from './checker.ts';
import type { Finding } from './finding.ts';

/** Settings answer for the programs that they name, since those findings may stand in files that are never read as ours. */
export function findingsWithPrograms(workspace: Workspace, document: Document): readonly Finding[] {
  const own = checkerOf(workspace, document).settle().findings();
  const { home } = document;
  if (!namesPrograms(document) || !home.gathering) return own;
  const listed = new Set(home.gathering.source.listed);
  const ofPrograms = checkerOf(workspace, home)
    .findings()
    .filter(({ entry, span }) => (entry ? listed.has(entry) : span?.isNearby));
  return [...new Set([...own, ...ofPrograms])];
}
