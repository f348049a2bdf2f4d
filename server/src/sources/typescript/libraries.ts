// Each library's way to define a tool in TypeScript and JavaScript.
import { join } from 'node:path';
import { SEARCH_TOOLS } from '../../api/tool-types.ts';
import { ALWAYS_LOAD } from '../../model/dialect.ts';
import { valueAt } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { isSchemaLike } from '../code/evaluation/doubt.ts';
import { deepCopy } from '../code/evaluation/standard-library.ts';
import {
  dict,
  get,
  guess,
  isNothing,
  plainText,
  text,
  unknown,
  type Arguments,
  type Dict,
  type Unknown,
  type Value,
} from '../code/evaluation/values.ts';
import type { Watch } from '../code/language.ts';
import type { Node, SourceText } from '../code/syntax.ts';
import { AGENT_SDK, AI_SDK, ANTHROPIC_HELPER, LANGCHAIN, MCP_SERVER, WRAPPER } from '../code/tools/libraries.ts';
import { isJsonSchema } from '../code/tools/shapes.ts';
import { SIGHTED, type Parts } from '../code/tools/sighting.ts';
import { fromTypeBox } from './typebox.ts';
import type { Style } from './zod-calls.ts';
import { asToolSchema, fromShape, fromZod } from './zod.ts';

const DRAFT_7: Style = { draft: 7, closesObjects: false, requiresDefaults: false };
const DRAFT_7_CLOSED: Style = { ...DRAFT_7, closesObjects: true };
const DRAFT_2020: Style = { ...DRAFT_7, draft: 2020 };
const AS_OUTPUT: Style = { draft: 2020, closesObjects: true, requiresDefaults: true };

interface Call {
  watch: Watch;
  callee: Unknown;
  values: readonly Value[];
  at: Node;
}

interface Idiom {
  /** Matches the function's name. */
  name: RegExp;
  /** Matches its package. Without one, it may come from anywhere. */
  module?: RegExp;
  read: (call: Call) => Value | undefined;
}

/** The first that matches counts. */
const IDIOMS: Idiom[] = [
  { name: /^beta(Zod)?Tool$/, read: anthropicHelper },
  { name: /^tool$/, module: /^@anthropic-ai\/claude-(agent-sdk|code)/, read: agentSdkTool },
  { name: /^createSdkMcpServer$/, read: agentSdkServer },
  { name: /^(tool|dynamicTool)$/, module: /^(ai|@ai-sdk\/.*)$/, read: aiSdkTool },
  { name: /^(jsonSchema|zodSchema)$/, module: /^(ai|@ai-sdk\/.*)$/, read: ({ values }) => values[0] },
  { name: /^toolSearch(Bm25|Regex)_\d{8}$/, read: aiSdkSearchTool },
  { name: /^(tool|DynamicStructuredTool)$/, module: /^@?langchain/, read: langChainTool },
  { name: /^addTool$/, read: fastMcpTool },
  { name: /^zodToJsonSchema$/, read: zod3ToJsonSchema },
  { name: /^toJSONSchema$/, module: /^zod/, read: zodToJsonSchema },
  { name: /^(\w*T|t)ool$/, read: mcpTool },
];

export function called(watch: Watch, callee: Unknown, { positional }: Arguments, at: Node): Value | undefined {
  const name = callee.name ?? (callee.path === 'zod-to-json-schema' ? 'zodToJsonSchema' : '');
  // Nearly every call fails this, and so is spared the table.
  if (!/tool|schema|McpServer/i.test(name)) return undefined;
  const idiom = IDIOMS.find((each) => each.name.test(name) && (each.module?.test(callee.module ?? '') ?? true));
  return idiom?.read({ watch, callee, values: positional, at });
}

/** Where the library is not known, the draft is the one in which nothing that zod builds is refused. */
export function schemaOf({ machine }: Watch, value: Value): Dict | undefined {
  const isOtherLibrary = value.kind === 'unknown' && /typebox|valibot|arktype/.test(value.module ?? '');
  const schema = fromTypeBox(machine, value) ?? fromZod(value, DRAFT_2020);
  if (schema?.members.has('type')) return schema;
  return schema || isOtherLibrary
    ? { ...dict({ type: text('object', value.at) }, value.at), isGuess: true }
    : undefined;
}

function schemaFor(written: Value | undefined, style: Style): Value | undefined {
  if (!written || isNothing(written)) return undefined;
  const schema = fromZod(written, style);
  if (schema || written.kind !== 'dict') return asToolSchema(schema, written.at);
  return isJsonSchema(written) ? written : fromShape(written, style);
}

/** The parts of a tool that is given as one object, which may itself be unknown. */
function fromOptions(options: Value | undefined, schemaKeys: readonly string[], style: Style): Parts {
  if (options?.kind !== 'dict' || options.type)
    return { options: options && { ...dict({}, options.at), isOpen: true } };
  return { options, schema: schemaFor(schemaKeys.map((key) => get(options, key)).find(Boolean), style) };
}

function anthropicHelper({ watch, callee, values: [options], at }: Call): Value {
  const parts = fromOptions(options, ['inputSchema'], AS_OUTPUT);
  const schema = callee.name === 'betaTool' ? get(options, 'inputSchema') : parts.schema;
  return watch.report(ANTHROPIC_HELPER, at, { ...parts, schema });
}

function agentSdkTool({ watch, values, at }: Call): Value {
  const [name, description, shape, , extras] = values;
  const isLastArgument = values.length === 4 && at.kind === 'call' && at.arguments.items.length === 4;
  const options =
    extras?.kind === 'dict'
      ? extras
      : isLastArgument
        ? { kind: 'next argument' as const, call: at.arguments }
        : undefined;
  return watch.report(AGENT_SDK, at, { name, description, schema: schemaFor(shape, DRAFT_7), options });
}

function agentSdkServer({ values: [server] }: Call): undefined {
  const [tools, alwaysLoad] = [get(server, 'tools'), get(server, 'alwaysLoad')];
  for (const tool of tools?.kind === 'list' && alwaysLoad?.kind === 'scalar' && alwaysLoad.value ? tools.items : []) {
    const sighting = SIGHTED.get(tool);
    sighting?.tool.members.set('_meta', { value: dict({ [ALWAYS_LOAD]: alwaysLoad }, tool.at) });
    // The tool's own flag no longer decides.
    if (sighting) sighting.options = undefined;
  }
}

function aiSdkTool({ watch, values: [options], at }: Call): Value {
  return watch.report(AI_SDK, at, fromOptions(options, ['inputSchema', 'parameters'], DRAFT_7_CLOSED));
}

function aiSdkSearchTool({ watch, callee, at }: Call): Value {
  const { type, name } = SEARCH_TOOLS[callee.name!.includes('Bm25') ? 'bm25' : 'regex'];
  const tool = watch.report({ ...AI_SDK, spelling: {} }, at, { name: text(name, at) });
  tool.members.set('type', { value: text(type, at) }).delete('input_schema');
  return tool;
}

function langChainTool({ watch, values, at }: Call): Value {
  const options = values.at(-1);
  const name = get(options, 'name');
  const description = name?.kind === 'text' ? text(`${name.value} tool`, name.at) : undefined;
  return watch.report(LANGCHAIN, at, { ...fromOptions(options, ['schema'], AS_OUTPUT), description });
}

/** Those of types too, which the evaluator passes over. A file's text changes only between evaluations. */
const importsOf = memoize((_watch: Watch) =>
  memoize(({ text }: SourceText) =>
    Array.from(text.matchAll(/(?:from |require\()['"]([^'"\n]+)/g), ([, name]) => name!),
  ),
);
const manifestOf = memoize(({ project }: Watch) => project.jsonAt(join(project.folder, 'package.json')));

function dependsOn(watch: Watch, { module, at }: Unknown, name: string): boolean {
  const manifest = manifestOf(watch);
  const isListed = ['dependencies', 'devDependencies', 'peerDependencies'].some((key) =>
    valueAt(manifest, [key, name]),
  );
  return (
    module?.startsWith(name) === true ||
    isListed ||
    importsOf(watch)(at.file).some((each) => `${each}/`.startsWith(`${name}/`))
  );
}

function fastMcpTool(call: Call): Value | undefined {
  const { watch, callee, values, at } = call;
  if (values.length > 1 || !dependsOn(watch, callee, 'fastmcp')) return mcpTool(call);
  return watch.report(MCP_SERVER, at, { ...fromOptions(values[0], ['parameters'], DRAFT_7_CLOSED), holder: callee.of });
}

/** The code is free to change what it gets. */
function converted({ machine }: Watch, written: Value | undefined, style: Style): Value | undefined {
  const schema = written && fromZod(written, style);
  return schema && deepCopy(machine, schema);
}

/** Given a name, it puts the schema among the definitions, and refers to it. */
function zod3ToJsonSchema({ watch, values: [written, options], at }: Call): Value | undefined {
  const schema = converted(watch, written, DRAFT_7_CLOSED);
  const name = options?.kind === 'dict' ? get(options, 'name') : options;
  if (!schema || isNothing(name) || plainText(get(options, 'nameStrategy')) === 'title') return schema;
  if (name?.kind !== 'text' || name.isGuess) return guess(schema);
  const { branch } = watch.machine;
  const key = plainText(get(options, 'definitionPath')) ?? 'definitions';
  return dict(
    { $ref: text(`#/${key}/${name.value}`, at), [key]: dict({ [name.value]: schema }, at, branch) },
    at,
    branch,
  );
}

function zodToJsonSchema({ watch, callee: { of, path }, values }: Call): Value | undefined {
  const [schema, options] = path ? values : [of, ...values];
  const target = get(options, 'target');
  const isOldDraft = target?.kind === 'text' && /draft-0?[47]/.test(target.value);
  const isInput = plainText(get(options, 'io')) === 'input';
  const [old, current] = isInput ? [DRAFT_7, DRAFT_2020] : [DRAFT_7_CLOSED, AS_OUTPUT];
  return converted(watch, schema, isOldDraft ? old : current);
}

/** `registerTool(name, options, handler)` and `tool(name, description?, shape?, annotations?, handler)`, or their like. */
function mcpTool({ watch, callee, values, at }: Call): Value | undefined {
  const [name, ...rest] = values.slice(0, -1);
  if (!name || (name.kind !== 'text' && name.kind !== 'unknown')) return undefined;
  const isMcp = /^(tool|registerTool|registerAppTool)$/.test(callee.name!) && callee.of !== undefined;
  const isFirstSdk =
    dependsOn(watch, callee, '@modelcontextprotocol/sdk') && !dependsOn(watch, callee, '@modelcontextprotocol/server');
  const style = isMcp && isFirstSdk ? DRAFT_7 : DRAFT_2020;
  const parts =
    callee.name === 'registerTool' || isOptions(rest[0])
      ? fromOptions(rest[0], ['inputSchema', 'parameters', 'schema'], style)
      : inTurn(rest, style);
  const isPlain =
    name.kind === 'text' &&
    parts.schema?.kind === 'dict' &&
    (parts.description ?? get(rest[0], 'description')) !== undefined;
  if (isMcp) return watch.report(MCP_SERVER, at, { ...parts, givenName: name, holder: callee.of });
  return isPlain
    ? watch.report(WRAPPER, at, { description: get(rest[0], 'description'), ...parts, name, options: undefined })
    : undefined;
}

/** A shape may have a member called `description` too, but that is a schema. */
function isOptions(value: Value | undefined): boolean {
  const description = get(value, 'description');
  const hasSchema = get(value, 'inputSchema') !== undefined;
  return description?.kind === 'text' || (hasSchema && !(description && isSchemaLike(description)));
}

function inTurn(values: readonly Value[], style: Style): Parts {
  const [first] = values;
  const isShape = (value: Value): boolean =>
    value.kind === 'dict'
      ? ![...value.members.values()].some((member) => member.value.kind === 'scalar' || member.value.kind === 'text')
      : value.kind === 'unknown';
  const isDescribed = first?.kind === 'text' || (first?.kind === 'unknown' && !first.module?.startsWith('zod'));
  const shape = values[isDescribed ? 1 : 0];
  // One unknown argument alone may be either.
  const isEither = first?.kind === 'unknown' && values.length === 1;
  const schema = isEither
    ? unknown(first.at)
    : shape && (isShape(shape) || isJsonSchema(shape))
      ? schemaFor(shape, style)
      : undefined;
  const annotations = values.slice(isDescribed ? 1 : 0).find((value) => !isShape(value) && !isJsonSchema(value));
  return { description: isDescribed ? first : undefined, schema, annotations };
}
