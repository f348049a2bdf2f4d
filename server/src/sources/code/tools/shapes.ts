// Tools that no library's call gives away: a name, a description and a schema that stand together.
import { basename, dirname } from 'node:path';
import { CUSTOM } from '../../../api/fields.ts';
import { MCP } from '../../../model/dialect.ts';
import { tentatively } from '../evaluation/doubt.ts';
import { lineOf, memberOf, outsideBasesOf } from '../evaluation/members.ts';
import {
  dict,
  get,
  given,
  guess,
  isNothing,
  plainText,
  text,
  unknown,
  type Class,
  type Dict,
  type Value,
} from '../evaluation/values.ts';
import type { Watch } from '../language.ts';
import { textOf } from '../syntax.ts';
import { ANTHROPIC_HELPER, MCP_SERVER, PYTHON_MCP_SERVER, WRAPPER, type Library } from './libraries.ts';
import type { Parts } from './sighting.ts';

const NAME = /^(?:get_?)?(?:tool_?)?name$/i;
const DESCRIPTION = /^(?:get_?)?(?:tool_?)?description$/i;
/** These keys are used for little else than a tool's schema. */
const SCHEMA =
  /^(?:get_?)?(?:input_?(?:schema|shape|model)|args_schema|argsShape|param(?:eter)?s?_?(?:json_?)?(?:schema|shape|model))$/i;
/** These also describe commands, prompts, routes and formats of output. */
const PERHAPS_SCHEMA = /^(?:get_?)?(?:parameters|params|(?:zod_?|args_?|json_?)?schema|args|input|shape)$/i;
const OF_OTHER_THINGS = ['uri', 'uriTemplate', 'systemPrompt', 'system_prompt', 'prompt', 'usage', 'version'];
const RUNS = /^(?:execute|handler|handle|_?a?run|invoke|func|function|fn|call|callback|apply|forward)$/;
const MCP_KEYS = new Set(['name', 'description', 'inputSchema', 'meta', ...MCP.ownKeys]);

export interface Shape extends Parts {
  library: Library;
}

/** A quick test, since every object is put to it. */
export function mayBeShape({ members, type }: Dict): boolean {
  return type !== undefined || members.has('description') || members.has('name') || members.has('toolName');
}

/** The name is absent where the tool may get it from its key in another object. */
export function readShape(watch: Watch, holder: Dict): Shape | undefined {
  const keys = [
    ...holder.members.keys(),
    ...(holder.type ? lineOf(holder.type) : []).flatMap(({ statics }) => [...statics.variables.keys()]),
  ];
  const read = (pattern: RegExp): Value | undefined =>
    readField(
      watch,
      holder,
      keys.filter((key) => pattern.test(key)),
    );
  const isToolClass = holder.type !== undefined && isNamedAsTool(holder.type);
  if (!isToolClass && !keys.some((key) => SCHEMA.test(key) || PERHAPS_SCHEMA.test(key))) return undefined;

  if (holder.type && isAbstract(holder.type)) return undefined;

  if (holder.type)
    runMethodsThatSet(
      watch,
      holder,
      keys.filter((key) => [NAME, DESCRIPTION, SCHEMA, PERHAPS_SCHEMA].some((pattern) => pattern.test(key))),
    );
  const name = read(NAME) ?? (keys.includes('inputSchema') ? get(holder, 'id') : undefined);
  const description = read(DESCRIPTION);
  const isDescribed = /\w/.test(plainText(description) ?? '');
  const sure = read(SCHEMA);
  const written = sure ?? read(PERHAPS_SCHEMA);
  const ofFunction = isToolClass && !written ? readFunction(watch, holder, keys, { name, description }) : undefined;
  if (ofFunction) return ofFunction;
  if (!plainText(name) && !isDescribed) return undefined;

  const isEmpty = written?.kind === 'dict' && written.members.size === 0 && !written.isOpen;
  const schema = written && (watch.language.schemaOf(watch, written) ?? (isJsonSchema(written) ? written : undefined));
  const library = libraryOf(watch, holder, schema === written ? schema : undefined);
  const hasSchema = schema !== undefined || (isEmpty && keys.some((key) => RUNS.test(key)));
  const isTool = sure
    ? description !== undefined || (schema !== undefined && name !== undefined)
    : description !== undefined && (isToolClass ? name !== undefined : hasSchema && looksLikeTool(holder, keys));
  if (!isTool) return undefined;
  if (library !== WRAPPER) return { library, schema, options: holder };
  return {
    library,
    name,
    // Where a tool also has a prompt, that is often what Claude is given.
    description: description && guess(description, keys.includes('prompt')),
    schema: isEmpty ? undefined : withRootType(schema ?? unknown(holder.at)),
  };
}

/** An object without a schema takes the arguments of the function that it holds, or of its method. */
function readFunction(watch: Watch, holder: Dict, keys: readonly string[], stated: Parts): Shape | undefined {
  const subject = keys
    .filter((key) => RUNS.test(key))
    .map((key) => memberOf(watch.machine, holder, key, holder.at, 'either'))
    .find((value) => value.kind === 'function');
  const parts = subject && watch.language.partsOfFunction?.(watch, subject);
  if (!parts) return undefined;
  if (!subject.bound) {
    const [name, description] = [stated.name ?? parts.name, stated.description ?? parts.description];
    return { ...parts, library: WRAPPER, name, description, isPresumed: true };
  }
  // How a class makes a schema of its method is its own affair.
  const description = stated.description ?? (parts.description && guess(parts.description));
  const isTool = Boolean(plainText(stated.name)) && description !== undefined;
  return isTool ? { library: WRAPPER, name: stated.name, description, schema: guess(parts.schema!) } : undefined;
}

/** A field that a method assigns to may have that value by the time that the tool is listed. */
function runMethodsThatSet({ machine }: Watch, instance: Dict, fields: readonly string[]): void {
  const assignment = new RegExp(String.raw`\b(?:this|self)\.(?:${fields.join('|')})\s*\+?=(?!=)`);
  for (const owner of lineOf(instance.type!))
    for (const [name, { value }] of owner.statics.variables) {
      if (value?.kind !== 'function' || /^(?:constructor|__init__)$/.test(name) || !assignment.test(textOf(value.at)))
        continue;
      const method = { ...value, bound: { self: instance, owner } };
      tentatively(machine, true, () => machine.call(method, given([], value.at, true), value.at));
    }
}

/** A class may hold it in a field, a getter or a method. Of several, the one that tells most counts. */
function readField({ machine }: Watch, holder: Dict, keys: readonly string[]): Value | undefined {
  const values = keys.map((key) => {
    const value = memberOf(machine, holder, key, holder.at, 'either');
    return value.kind === 'function' ? machine.call(value, given([], value.at), value.at) : value;
  });
  return (
    values.find((value) => value.kind !== 'unknown' && !isNothing(value)) ?? values.find((value) => !isNothing(value))
  );
}

export function isNamedAsTool(type: Class): boolean {
  const names = [...lineOf(type).map(({ at }) => at.name), ...outsideBasesOf(type)];
  return names.some((name) => /Tool(?:Base|Handler|Definition|Def|Spec)?$/.test(name));
}

/** Python refuses to make an object of it, so it is only the base of tools. */
function isAbstract(type: Class): boolean {
  const nearest = new Map(
    lineOf(type)
      .toReversed()
      .flatMap(({ statics }) => [...statics.variables]),
  );
  const lacksMethod = [...nearest.values()].some(({ value }) => value?.kind === 'function' && value.at.isAbstract);
  return lacksMethod && outsideBasesOf(type).includes('ABC');
}

function looksLikeTool(holder: Dict, keys: readonly string[]): boolean {
  if (keys.some((key) => OF_OTHER_THINGS.includes(key))) return false;
  const { path } = holder.at.file;
  const place = `${basename(dirname(path))} ${basename(path)}`;
  if (/tool/i.test(place)) return true;
  const isRunnable = keys.some((key) => RUNS.test(key));
  return (
    !/prompt|command|route|cli\b/i.test(place) &&
    !keys.includes('argsSchema') &&
    (isRunnable || keys.includes('parameters'))
  );
}

export function isJsonSchema(value: Value): boolean {
  return plainText(get(value, 'type')) !== undefined || get(value, 'properties')?.kind === 'dict';
}

/** Only an object that has nothing but a vendor's own keys is taken to be sent as it is written. */
function libraryOf({ language }: Watch, { members, type }: Dict, literalSchema: Value | undefined): Library {
  const keys = [...members.keys()];
  if (type || !literalSchema || !members.has('name')) return WRAPPER;
  if (keys.every((key) => Object.hasOwn(CUSTOM, key) || key === 'type')) return ANTHROPIC_HELPER;
  if (!keys.every((key) => MCP_KEYS.has(key))) return WRAPPER;
  return language.nothing === null && members.has('meta') ? PYTHON_MCP_SERVER : MCP_SERVER;
}

/** A wrapper may well add the type itself. */
function withRootType(schema: Value): Value {
  if (schema.kind !== 'dict' || schema.members.has('type')) return schema;
  const { members } = dict({ type: text('object', schema.at) }, schema.at);
  return { ...schema, members: new Map([...members, ...schema.members]) };
}
