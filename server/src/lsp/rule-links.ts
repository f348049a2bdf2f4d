import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

let links: Map<string, { href: string }> | undefined;

/** The rule's section in the manual that ships with the server. Editors open a file at a line, not at a heading. */
export function linkTo(rule: string): { href: string } | undefined {
  links ??= readLinks(createRequire(import.meta.url).resolve('#rules-manual'));
  return links.get(rule);
}

function readLinks(manual: string): Map<string, { href: string }> {
  const { href } = pathToFileURL(manual);
  const lines = readFileSync(manual, 'utf8').split(/\r?\n/);
  return new Map(
    lines.flatMap((line, index) =>
      line.startsWith('### ') ? [[line.slice(4), { href: `${href}#L${index + 1}` }]] : [],
    ),
  );
}
