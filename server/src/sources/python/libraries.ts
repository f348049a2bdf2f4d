// Each library's way to define a tool in Python.
import { memoize, memoizeLast } from '../../shared/memo.ts';
import { scopeIn } from '../code/evaluation/machine.ts';
import { memberOf, outsideBasesOf } from '../code/evaluation/members.ts';
import { deepCopy } from '../code/evaluation/standard-library.ts';
import {
  dict,
  GAP,
  get,
  given,
  guess,
  isInDoubt,
  isNothing,
  plainText,
  text,
  unknown,
  type Arguments,
  type Closure,
  type Dict,
  type Unknown,
  type Value,
} from '../code/evaluation/values.ts';
import type { Watch } from '../code/language.ts';
import { textOf, type Node } from '../code/syntax.ts';
import { ANTHROPIC_HELPER, LANGCHAIN, PYTHON_MCP_SERVER, WRAPPER, type Library } from '../code/tools/libraries.ts';
import { isJsonSchema } from '../code/tools/shapes.ts';
import type { Options, Parts } from '../code/tools/sighting.ts';
import { docstringOf, type Docstring } from './docstring.ts';
import { schemaOfSignature } from './signature.ts';
import { HintReader, nameOf, type Style } from './type-hints.ts';
import { usesAtLeast } from './versions.ts';

/** A library that makes a tool of a function. */
interface Idiom {
  library: Library;
  style: Style;
  /** Whether the docstring's sections are taken out of the description, and describe the parameters. */
  splitsDocstring: (options: Dict, docstring: Docstring, watch: Watch) => boolean;
}

const PYDANTIC: Style = { hasTitles: true, inlines: false, closesRoot: false, readsAnnotatedText: false };
const INLINED: Style = { hasTitles: false, inlines: true, closesRoot: false, readsAnnotatedText: true };

const MCP: Idiom = { library: PYTHON_MCP_SERVER, style: PYDANTIC, splitsDocstring: () => false };
const hasNewFastMcp = memoize(({ project }: Watch) => usesAtLeast(project, 'fastmcp', '3.2.4'));
const FASTMCP: Idiom = {
  ...MCP,
  style: INLINED,
  splitsDocstring: (_options, { parameters }, watch) => parameters.size > 0 && hasNewFastMcp(watch),
};
const BETA_TOOL: Idiom = {
  library: ANTHROPIC_HELPER,
  style: { ...PYDANTIC, closesRoot: true },
  splitsDocstring: () => true,
};
const LANGCHAIN_TOOL: Idiom = {
  library: LANGCHAIN,
  style: INLINED,
  splitsDocstring: (options) => isTrue(get(options, 'parse_docstring')),
};
/** The decorators of other agent frameworks, which mostly work like Anthropic's. */
const OTHER: Idiom = {
  library: { ...WRAPPER, spelling: { name: ['name'], description: ['description'] } },
  style: INLINED,
  splitsDocstring: () => true,
};
const OWN_WRAPPER: Idiom = { ...OTHER, splitsDocstring: () => false };

/** Such a decorator marks the function that runs tools, or a hook. */
const HANDLES_CALLS = /(?:^|[._])(?:call|on|before|after|pre|post)_tool$/;
const SUBJECT_KEYS = ['fn', 'func', 'function', 'coroutine'];
/** These give an object that stands for the tool, where a decorator gives the function back. */
const MAKES_OBJECT = /^(?:from_function|from_defaults|FunctionTool)$/;

export function called(watch: Watch, callee: Unknown, given: Arguments, at: Node): Value | undefined {
  const { of, name } = callee;
  if (of?.kind === 'class' && (name === 'model_json_schema' || name === 'schema'))
    return deepCopy(watch.machine, schemaOf(watch, of)!);
  if (name === 'mount' || name === 'import_server') reportMount(watch, serverOf(callee), given);

  // The function comes beside the options, as in `add_tool(fn, name=…)`, or after them, as in `tool(name=…)(fn)`.
  const isCurried = callee.given !== undefined && of?.kind === 'unknown';
  const maker = isCurried ? of : callee;
  const idiom = idiomOf(maker);
  const settings = isCurried ? callee.given! : { ...given, positional: given.positional.slice(1) };
  const subject = given.positional[0] ?? SUBJECT_KEYS.map((key) => get(given.named, key)).find(Boolean);
  const isModel = idiom === LANGCHAIN_TOOL && subject?.kind === 'class';
  if (!idiom || !subject || !(subject.kind === 'function' || isModel || (isCurried && subject.kind === 'unknown')))
    return undefined;

  const parts = partsOf(watch, idiom, subject, settings);
  const tool = watch.report(idiom.library, at, { ...parts, options: optionsOf(settings, at), holder: serverOf(maker) });
  // Code may go on to set the description of a tool that is an object.
  tool.branch = watch.machine.branch;
  return idiom === BETA_TOOL || MAKES_OBJECT.test(maker.name!) ? tool : subject;
}

/** A decorator with a name such as `tool` or `shop_tool` is taken at its word. */
export function decorated(watch: Watch, subject: Closure, settings: Arguments | undefined, at: Node): void {
  const decorator = textOf(at.kind === 'call' ? at.callee : at);
  if (!/(?:^|[._])tool$/.test(decorator) || HANDLES_CALLS.test(decorator)) return;
  const named = settings?.named ?? dict({}, at);
  // A lone text is a name or a description, and only its look tells which.
  const [first] = settings?.positional ?? [];
  const [name, description] = /\s/.test(plainText(first) ?? '') ? [undefined, first] : (settings?.positional ?? []);
  const parts = partsOfFunction(watch, subject);
  watch.report(OWN_WRAPPER.library, at, {
    ...parts,
    name: name?.kind === 'text' ? name : parts.name,
    description: description?.kind === 'text' ? description : parts.description,
    options: optionsOf({ named }, at),
    isPresumed: true,
  });
}

export function partsOfFunction(watch: Watch, subject: Closure): Parts {
  return partsOf(watch, OWN_WRAPPER, subject, given([], subject.at));
}

function partsOf(watch: Watch, idiom: Idiom, subject: Value, { positional, named: options }: Arguments): Parts {
  const { machine } = watch;
  const [name, description, model = get(options, 'args_schema') ?? get(options, 'input_schema')] = positional;
  const stated = model && statedSchema(watch, model, idiom.style);
  if (subject.kind === 'class') {
    const schema = schemaOf(watch, subject, idiom.style);
    return {
      name: name ?? text(subject.at.name, subject.at),
      description: get(schema, 'description'),
      schema,
      definition: subject.at,
    };
  }
  if (subject.kind !== 'function')
    return { name, description: description ?? unknown(subject.at), schema: stated ?? unknown(subject.at) };

  const docstring = docstringOf(subject);
  const splits = docstring && idiom.splitsDocstring(options, docstring, watch);
  const reading = {
    style: idiom.style,
    options,
    docstring: splits ? docstring : undefined,
    isOwnWrapper: idiom === OWN_WRAPPER,
  };
  return {
    name: name ?? memberOf(machine, { ...subject, isGuess: false }, '__name__', subject.at, 'attribute'),
    description: description ?? (splits ? docstring.prose : docstring?.whole),
    schema: stated ?? schemaOfSignature(machine, subject, reading),
    definition: subject.at,
  };
}

/** A model, JSON Schema, or a type for each name. */
function statedSchema(watch: Watch, written: Value, style: Style): Value {
  if (written.kind !== 'dict' || written.type) return schemaOf(watch, written, style) ?? unknown(written.at);
  if (isJsonSchema(written)) return written;
  const scope = scopeIn(undefined);
  const fields = Array.from(written.members, ([name, { value: hint, at = hint.at }]) => ({
    name,
    at,
    hint,
    fallback: undefined,
    scope,
  }));
  return guess(new HintReader(watch.machine, style).rootOf(fields, written.at), isInDoubt(written));
}

function optionsOf({ named }: Pick<Arguments, 'named'>, at: Node): Options {
  return named.literal ? named : { kind: 'bare decorator', at };
}

function serverOf({ of }: Unknown): Value | undefined {
  return of?.kind === 'super' ? of.self : of;
}

/** In fastmcp the prefix once came first, and has since been renamed. A path is where a web app is mounted. */
function reportMount(watch: Watch, on: Value | undefined, { positional, named }: Arguments): void {
  const [server, second] = positional[0]?.kind === 'text' ? positional.toReversed() : positional;
  const [mounted, prefix] = [server ?? get(named, 'server'), get(named, 'namespace') ?? get(named, 'prefix') ?? second];
  if (mounted && prefix && !isNothing(prefix) && !/^(?:\/|$)/.test(plainText(prefix) ?? GAP))
    watch.reportMount({ mounted, on, prefix });
}

function idiomOf(maker: Unknown): Idiom | undefined {
  const { name = '', module = '', of, at } = maker;
  if (/^beta_(async_)?tool$/.test(name)) return BETA_TOOL;
  const makesObject = MAKES_OBJECT.test(name);
  if (!makesObject && !/^(tool|add_tool|tool_plain|function_tool)$/.test(name)) return undefined;
  // Prompts and resources are made of functions in the same way.
  if (name.startsWith('from_') && !(of && nameOf(of).endsWith('Tool'))) return undefined;
  const server = serverOf(maker);
  const bases = server?.kind === 'dict' && server.type ? outsideBasesOf(server.type).join() : '';
  if (module.startsWith('langchain')) return LANGCHAIN_TOOL;
  if (module.startsWith('fastmcp')) return FASTMCP;
  if (/^mcp\b/.test(module)) return MCP;
  if (module.startsWith('google.adk')) return { ...OTHER, splitsDocstring: () => false };
  if (!bases.includes('MCP') && (module !== '' || !of)) return OTHER;
  // The server is often a parameter, which leaves only the imports of its file to go by.
  return importsFastMcp(at.file.text) ? FASTMCP : MCP;
}

const importsFastMcp = memoizeLast((text: string) => /^[ \t]*(from|import) fastmcp\b/m.test(text));

function isTrue(value: Value | undefined): boolean {
  return value?.kind === 'scalar' && value.value === true;
}

export function schemaOf({ machine }: Watch, value: Value, style = PYDANTIC): Dict | undefined {
  return value.kind === 'class' ? new HintReader(machine, style).rootOf(value, value.at) : undefined;
}
