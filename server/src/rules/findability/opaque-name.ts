import { MAX_NAME_LENGTH } from '../../api/limits.ts';
import { partsOf } from '../../search/words.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { tool } from '../samples.ts';

const SHORT_WORDS = new Set(
  'add api app ask buy csv dns get git job key log map new now pay pdf put run set sms sql sum tag url web'.split(' '),
);
const EMPTY_WORDS = new Set(['tool', 'func', 'function', 'action', 'method', 'handler']);
/** A long word that is not one of the empty ones settles it without splitting the name. */
const MAY_BE_OPAQUE = /^(?:[a-z]{1,4}(?![a-z])|function|action|method|handler|[^a-z])*$/i;

export const opaqueName: Rule = {
  id: 'opaque-name',
  severity: 'hint',
  summary: 'A name is made of abbreviations and numbers.',
  why: 'Claude writes patterns from words, and chooses among results by name.',
  evidence: EVIDENCE.search,
  fixability: 'none',
  samples: { bad: [tool({ name: 'svc_fin_op_7' })], good: [tool()] },
  checkEntry({ entry: { kind, name, description = '' }, subject, report }): void {
    if (kind !== 'custom' || !name || name.length > MAX_NAME_LENGTH || !MAY_BE_OPAQUE.test(name)) return;
    const parts = partsOf(name.replace(/\d+/g, ' '));
    const described = new Set(partsOf(description));
    const isWord = (part: string): boolean =>
      !EMPTY_WORDS.has(part) &&
      (SHORT_WORDS.has(part) || described.has(part) || (part.length > 3 && /[aeiouy]/.test(part)));
    if (!parts.some(isWord))
      report({ path: ['name'], message: `The name ${subject} holds no word that says what the tool does.` });
  },
};
