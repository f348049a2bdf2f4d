import { otherListsIn } from '../../catalog/other-lists.ts';
import { quote } from '../../prose.ts';
import type { Rule } from '../rule.ts';
import { otherTool, tool } from '../support/samples.ts';
import { SOURCES } from '../support/sources.ts';

export const unreadTools: Rule = {
  id: 'unread-tools',
  severity: 'warning',
  summary: 'A file holds a second list of tools.',
  why: 'A file is one catalog, so only its first list is checked, searched and counted, and `toolwright check` exits with 2. Give each list a file, or join them.',
  source: SOURCES.catalogs,
  samples: { bad: { depot: [tool()], office: [otherTool()] }, good: { tools: [tool(), otherTool()] } },
  checkCatalog({ catalog: { source }, report }): void {
    for (const path of source.list ? otherListsIn(source.frame) : [])
      report({
        path,
        isUnchecked: true,
        message: `The tools under ${quote(path.join('.'))} are not checked: only a file's first list is read.`,
      });
  },
};
