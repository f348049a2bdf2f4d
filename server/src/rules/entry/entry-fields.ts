import { CUSTOM } from '../../api/fields.ts';
import { fieldFaults, type ShapeFault } from '../../api/shape-faults.ts';
import { BUILT_IN_TYPES } from '../../api/tool-types.ts';
import type { Entry } from '../../model/entry.ts';

const OWN_RULES = ['type', 'name'];
let last: { entry: Entry; faults: ShapeFault[] } | undefined;

/** Three rules share this, one after the other, so only the latest answer is kept. */
export function entryFieldFaults(entry: Entry): ShapeFault[] {
  if (last?.entry !== entry) last = { entry, faults: findFaults(entry) };
  return last.faults;
}

function findFaults({ kind, tool, builtIn }: Entry): ShapeFault[] {
  if (builtIn) return fieldFaults(tool, builtIn.fields, [], kind === 'toolset' ? ['type'] : OWN_RULES);
  return kind === 'custom' && !isUntypedBuiltIn(tool.name, tool.input_schema)
    ? fieldFaults(tool, CUSTOM, [], OWN_RULES)
    : [];
}

/** A search tool's name with neither a type nor a schema: the type was forgotten, not the schema. */
export function isUntypedBuiltIn(name: unknown, schema: unknown): name is string {
  return schema === undefined && typeof name === 'string' && BUILT_IN_TYPES.get(name)?.search !== undefined;
}
