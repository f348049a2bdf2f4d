// Which file an import means. Installed packages are never read.
import { basename, dirname, join } from 'node:path';
import type { ProjectFacts } from '../code/language.ts';

/** A project may well have a file of its own with one of these names, which an absolute import does not mean. */
const NEVER_OURS =
  /^(?:mcp|fastmcp|anthropic|pydantic|typing|enum|textwrap|functools|inspect|datetime|os|re|copy)(?:\.|$)/;

export function filesFor(specifier: string, importer: string, { folder }: ProjectFacts): string[] {
  if (NEVER_OURS.test(specifier)) return [];
  const [, dots = '', name = ''] = /^(\.*)(.*)/s.exec(specifier)!;
  const roots = dots ? [join(importer, '../'.repeat(dots.length))] : rootsFor(importer, folder, name);
  return roots.flatMap((root) => {
    const place = join(root, ...name.split('.'));
    return [...(name ? [`${place}.py`] : []), join(place, '__init__.py')];
  });
}

/** The search path is set at run time, so it is taken to hold the package's folder and each one down to the importer. */
function rootsFor(importer: string, folder: string, name: string): string[] {
  const between: string[] = [];
  for (let each = dirname(importer); each.length > folder.length; each = dirname(each)) between.unshift(each);
  const isNamedForFolder = name.split('.')[0] === basename(folder);
  return [folder, join(folder, 'src'), ...between, ...(isNamedForFolder ? [dirname(folder)] : [])];
}
