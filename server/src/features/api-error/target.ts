// From the path in an error to the place in a catalog or its request.
import { looksBuiltIn } from '../../api/tool-types.ts';
import type { Catalog } from '../../model/catalog.ts';

import { isTool, type Entry } from '../../model/entry.ts';
import { isObject, valueAt, type Json, type Path } from '../../shared/json.ts';
import { plural, quote } from '../../shared/prose.ts';
import type { Refusal } from '../../shared/refusal.ts';
import type { Complaint } from './complaint.ts';

/** Its path leads into the `entry` in its Anthropic form, or else from the root of the file. It may lead to nothing. */
export interface Target {
  entry?: Entry | undefined;
  path: Path;
  /** How much of the path leads to the message, or to whatever else the request holds there. */
  itemDepth: number;
}

/** Bedrock passes on the model's own errors, which name the keys of the Messages API. */
const IN_CONVERSE: Record<string, Path> = { tool_choice: ['toolConfig', 'toolChoice'], tools: ['toolConfig', 'tools'] };

/** Nothing if the complaint names no place, or only the list of tools as a whole. */
export function findTarget(catalog: Catalog, { path, toolName }: Complaint): Target | Refusal | undefined {
  if (!path) {
    const entry = toolName === undefined ? undefined : catalog.named(toolName);
    return entry && { entry, path: [], itemDepth: 0 };
  }
  const isConverse = path[0] === 'toolConfig';
  const [key, index, ...rest] = isConverse ? path.slice(1) : path;
  if (key === 'tools' && typeof index === 'number') return inTool(catalog, index, rest, isConverse);
  const { envelope } = catalog;
  if (key === 'tools' && !isConverse) return undefined;
  if (!envelope)
    return {
      refused: `The error is about ${quote(path.join('.'))}, and here are only tools. Open the request that was sent.`,
    };

  const renamed = envelope.isConverse ? IN_CONVERSE[path[0]!] : undefined;
  const steps = withoutTypes(envelope.value, renamed ? [...renamed, ...path.slice(1)] : path);
  const depth = typeof steps[1] === 'number' || steps[0] === 'toolConfig' ? 2 : 1;
  return { path: [...envelope.path, ...steps], itemDepth: envelope.path.length + depth };
}

function inTool(catalog: Catalog, index: number, steps: Path, isConverse: boolean): Target | Refusal {
  // The model is not sent the cache points that stand among Converse's tools, nor told of tools that a message adds.
  const listed = catalog.lists.flatMap(({ entries }) => entries);
  const entries = catalog.envelope?.isConverse && !isConverse ? listed.filter(isTool) : listed;
  const entry = entries[index];
  if (!entry)
    return {
      refused: `The error is about the tool at index ${index}, but this catalog has only ${plural(entries.length, 'entry', 'entries')}. It is not the list that was sent.`,
    };
  if (isConverse) return { entry, path: fromConverse(steps), itemDepth: 0 };
  const [first, ...rest] = steps;
  return {
    entry,
    path: withoutTypes(entry.tool, first === 'custom' || looksBuiltIn(first) ? rest : steps),
    itemDepth: 0,
  };
}

/** From `toolSpec.inputSchema.json.type` to `input_schema.type`. */
function fromConverse([, field, ...rest]: Path): Path {
  if (field === undefined) return [];
  return field === 'inputSchema' ? ['input_schema', ...rest.slice(1)] : [field, ...rest];
}

/** The API puts the `type` of a block between it and its field, as in `content.0.tool_use.id`. */
function withoutTypes(value: Json | undefined, [step, ...rest]: Path): Path {
  if (step === undefined) return [];
  const isType = isObject(value) && value.type === step && !(rest.length === 0 && step in value);
  const [key, ...inner] = isType ? rest : [step, ...rest];
  return key === undefined ? [] : [key, ...withoutTypes(valueAt(value, [key]), inner)];
}
