import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { otherTool, tool } from '../samples.ts';

export const unreadTools: Rule = {
  id: 'unread-tools',
  severity: 'warning',
  summary: 'A catalog has more tools inside a string.',
  why: 'A recording may keep the body of a request as a string. Toolwright does not look inside strings, so these tools are not checked, searched or counted, and `toolwright check` exits with 2. Write the body as an object, or save it in a file of its own.',
  evidence: EVIDENCE.catalogs,
  fixability: 'none',
  samples: {
    bad: [{ body: { tools: [tool()] } }, { body: JSON.stringify({ tools: [otherTool()] }) }],
    good: [{ body: { tools: [tool()] } }, { body: { tools: [otherTool()] } }],
  },
  checkFile({ problems, report }): void {
    for (const path of problems.unreadTools())
      report({
        path,
        anchor: 'key',
        isUnchecked: true,
        message: `The tools in ${quote(path.join('.'))} are not checked, because they are inside a string.`,
      });
  },
};
