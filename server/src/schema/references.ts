import { unescape } from 'node:querystring';
import { fromPointer, valueAt, type Json } from '../shared/json.ts';
import { holdsDefinitions } from './definitions.ts';
import type { Subschema } from './walk.ts';

/** What a `$ref` points to within its own schema. Nothing is ever fetched. */
export function resolveRef(ref: string, subschemas: readonly Subschema[]): Json | undefined {
  const [base = '', fragment = ''] = ref.split('#');
  const resource =
    base === ''
      ? subschemas[0]
      : subschemas.find(({ schema }) => typeof schema.$id === 'string' && schema.$id.replace(/#$/, '').endsWith(base));
  if (fragment === '' || fragment.startsWith('/')) return valueAt(resource?.schema, fromPointer(unescape(fragment)));
  return subschemas.find(({ schema }) => schema.$anchor === fragment || schema.$dynamicAnchor === fragment)?.schema;
}

/** The subschemas whose `$ref` closes a loop that the root can reach. */
export function findCircularRefs(subschemas: readonly Subschema[]): Subschema[] {
  const bySchema = new Map<Json | undefined, Subschema>(subschemas.map((subschema) => [subschema.schema, subschema]));
  const children = new Map<Subschema | undefined, Subschema[]>(subschemas.map((subschema) => [subschema, []]));
  for (const child of subschemas) {
    if (!holdsDefinitions(child.keyword)) children.get(child.parent)?.push(child);
  }

  const circular: Subschema[] = [];
  const state = new Map<Subschema, 'open' | 'done'>();
  const visit = (node: Subschema, lastRef: Subschema | undefined): void => {
    if (state.get(node) === 'open' && lastRef) circular.push(lastRef);
    if (state.has(node)) return;
    state.set(node, 'open');
    const target =
      typeof node.schema.$ref === 'string' ? bySchema.get(resolveRef(node.schema.$ref, subschemas)) : undefined;
    if (target) visit(target, node);
    for (const child of children.get(node)!) visit(child, lastRef);
    state.set(node, 'done');
  };
  if (subschemas[0]) visit(subschemas[0], undefined);
  return [...new Set(circular)];
}
