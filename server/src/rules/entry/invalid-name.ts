import { MAX_NAME_LENGTH } from '../../api/limits.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

const ILLEGAL = /[^\w-]/u;

export const invalidName: Rule = {
  id: 'invalid-name',
  severity: 'error',
  summary: `A custom tool's name is missing, longer than ${MAX_NAME_LENGTH} characters, or has a character outside letters, digits, \`_\` and \`-\`.`,
  why: 'The name must match `^[a-zA-Z0-9_-]{1,128}$`. Dots and spaces are the usual cause. The fix renames the tool in its saved searches and settings too. It is never applied unasked, since your code dispatches on the name.',
  apiMessage: [
    "name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'",
    'String should have at most 128 characters',
    'Member must satisfy regular expression pattern',
    'Member must have length less than or equal to 64',
  ],
  evidence: EVIDENCE.define,
  fixability: 'unsafe',
  samples: { bad: [tool({ name: 'parcel.track' })], good: [tool({ name: 'parcel_track' })] },
  checkEntry({ entry: { kind, tool: definition, name }, subject, report }): void {
    if (kind !== 'custom') return;
    const path = ['name'];
    if (name === undefined) {
      const problem =
        definition.name === undefined
          ? 'has no name'
          : `has ${quote(definition.name)} for a name, where a string belongs`;
      return report({ path, message: `This tool ${problem}.` });
    }
    const illegal = ILLEGAL.exec(name)?.[0];
    if (illegal !== undefined) {
      const legal = name
        .trim()
        .replace(/[^\w-]+/g, '_')
        .slice(0, MAX_NAME_LENGTH);
      report({
        path,
        message: `The name ${subject} holds ${quote(illegal)}. The API allows only letters, digits, "_" and "-".`,
        fixes: () => (/[a-z\d]/i.test(legal) ? [{ title: `Rename to ${quote(legal)}`, newName: legal }] : []),
      });
    } else if (name.length === 0 || name.length > MAX_NAME_LENGTH) {
      report({
        path,
        message: `The name ${subject} has ${name.length} characters. The API allows 1 to ${MAX_NAME_LENGTH}.`,
      });
    }
  },
};
