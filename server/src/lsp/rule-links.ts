import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { own } from '../shared/json.ts';
import RULE_LINES from './rule-lines.json' with { type: 'json' };

let manual: string | undefined;

/** The rule's section in the manual that ships with the server. Editors open a file at a line, not at a heading. */
export function linkTo(rule: string): { href: string } {
  manual ??= pathToFileURL(createRequire(import.meta.url).resolve('#rules-manual')).href;
  return { href: `${manual}#L${own<number>(RULE_LINES, rule) ?? 1}` };
}
