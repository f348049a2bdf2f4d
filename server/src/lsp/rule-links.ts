import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import RULE_LINES from './rule-lines.json' with { type: 'json' };

let links: Map<string, { href: string }> | undefined;

/** The rule's section in the manual that ships with the server. Editors open a file at a line, not at a heading. */
export function linkTo(rule: string): { href: string } | undefined {
  return (links ??= makeLinks()).get(rule);
}

function makeLinks(): Map<string, { href: string }> {
  const manual = pathToFileURL(createRequire(import.meta.url).resolve('#rules-manual')).href;
  return new Map(Object.entries(RULE_LINES).map(([rule, line]) => [rule, { href: `${manual}#L${line}` }]));
}
