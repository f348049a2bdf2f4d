// Each library's way to define a tool in Python.
import { memoizeLast } from '../../shared/memo.ts';
import { literalText, outsideBasesOf } from '../code/evaluation/members.ts';
import {
  get,
  guess,
  unknown,
  type Arguments,
  type Closure,
  type Dict,
  type Unknown,
  type Value,
} from '../code/evaluation/values.ts';
import type { Watch } from '../code/language.ts';
import type { Node } from '../code/syntax.ts';
import { ANTHROPIC_HELPER, LANGCHAIN, PYTHON_MCP_SERVER, WRAPPER, type Library } from '../code/tools/libraries.ts';
import { isJsonSchema } from '../code/tools/shapes.ts';
import type { Options } from '../code/tools/sighting.ts';
import { docstringOf, type Docstring } from './docstring.ts';
import { HintReader, nameOf, type Field, type Style } from './type-hints.ts';

/** A library that makes a tool of a function. */
interface Idiom {
  library: Library;
  style: Style;
  /** Whether the docstring's sections are taken out of the description, and describe the parameters. */
  splitsDocstring: (options: Dict) => boolean;
}

const PYDANTIC: Style = { hasTitles: true, inlines: false, closesRoot: false, readsAnnotatedText: false };
const INLINED: Style = { hasTitles: false, inlines: true, closesRoot: false, readsAnnotatedText: true };

const MCP: Idiom = { library: PYTHON_MCP_SERVER, style: PYDANTIC, splitsDocstring: () => false };
const FASTMCP: Idiom = { ...MCP, style: INLINED };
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

/** The library fills such a parameter in, and Claude never sees it. */
const INJECTED =
  /^(?:Context|RunContext(?:Wrapper)?|ToolContext|ToolRuntime|RunnableConfig|Injected\w+|Depends|Current[A-Z]\w+)$/;

export function called(watch: Watch, callee: Unknown, given: Arguments, at: Node): Value | undefined {
  const { of, name } = callee;
  if (of?.kind === 'class' && (name === 'model_json_schema' || name === 'schema')) return schemaOf(watch, of);

  // The function comes beside the options, as in `add_tool(fn, name=…)`, or after them, as in `tool(name=…)(fn)`.
  const isCurried = callee.given !== undefined && of?.kind === 'unknown';
  const maker = isCurried ? of : callee;
  const idiom = idiomOf(maker);
  const settings = isCurried ? callee.given! : given;
  const subject =
    given.positional[0] ?? get(given.named, 'fn') ?? get(given.named, 'func') ?? get(given.named, 'coroutine');
  if (!idiom || !subject || (subject.kind !== 'function' && !(isCurried && subject.kind === 'unknown')))
    return undefined;

  const options: Options = settings.named.literal ? settings.named : { kind: 'bare decorator', at };
  const [first, second, third] = isCurried ? settings.positional : [];
  const definition = subject.kind === 'function' ? subject : undefined;
  const docstring = definition && docstringOf(definition);
  const splits = idiom.splitsDocstring(settings.named);
  const model = third ?? get(settings.named, 'args_schema') ?? get(settings.named, 'input_schema');
  const parameters = definition && fieldsOf(watch, definition, settings.named, splits ? docstring : undefined);
  const schema = model
    ? (schemaOf(watch, model, idiom.style) ?? (isJsonSchema(model) ? model : unknown(model.at)))
    : parameters &&
      guess(
        new HintReader(watch.machine, idiom.style).rootOf(parameters, definition.at.name ?? at),
        definition.at.isBroken ?? false,
      );
  const tool = watch.report(idiom.library, at, {
    name: first ?? (definition?.at.name && literalText(definition.at.name)),
    description: second ?? (definition ? (splits ? docstring?.prose : docstring?.whole) : unknown(at)),
    schema: schema ?? unknown(at),
    options,
    holder: maker.of,
    definition: definition?.at,
  });
  return idiom === BETA_TOOL ? tool : subject;
}

const importsFastMcp = memoizeLast((text: string) => /^[ \t]*(from|import) fastmcp\b/m.test(text));

function idiomOf({ name = '', module = '', of, at }: Unknown): Idiom | undefined {
  if (/^beta_(async_)?tool$/.test(name)) return BETA_TOOL;
  if (!/^(tool|add_tool|from_function|tool_plain|function_tool)$/.test(name)) return undefined;
  const bases = of?.kind === 'dict' && of.type ? outsideBasesOf(of.type).join() : '';
  if (module.startsWith('langchain')) return LANGCHAIN_TOOL;
  if (module.startsWith('fastmcp')) return FASTMCP;
  if (/^mcp\b/.test(module) || bases.includes('MCP')) return MCP;
  if (name === 'from_function') return undefined;
  // The server is often a parameter, which leaves only the imports of its file to go by.
  if (module !== '' || !of) return OTHER;
  return importsFastMcp(at.file.text) ? FASTMCP : MCP;
}

function fieldsOf(
  { machine }: Watch,
  { at, scope, bound }: Closure,
  options: Dict,
  docstring: Docstring | undefined,
): Field[] {
  const excluded = get(options, 'exclude_args');
  return at.parameters.slice(bound ? 1 : 0).flatMap(({ target, annotation, fallback: written, rest }): Field[] => {
    const name = target.kind === 'name' ? target.name : '';
    const [hint, fallback] = [annotation, written].map((node) => node && machine.evaluate(node, scope));
    const isExcluded =
      excluded?.kind === 'list' && excluded.items.some((item) => item.kind === 'text' && item.value === name);
    if (rest || isExcluded || name === 'self' || isInjected(hint) || isInjected(fallback, true)) return [];
    return [{ name, at: target, hint, fallback, scope, description: docstring?.parameters.get(name) }];
  });
}

function isInjected(value: Value | undefined, isDefault = false): boolean {
  if (value?.kind === 'text') return !isDefault && INJECTED.test(value.value.replace(/\W.*/, ''));
  if (value?.kind !== 'unknown') return false;
  const inner = value.index?.kind === 'list' ? value.index.items : [value.index];
  const isWrapper = /^(Optional|Union|Annotated)$/.test(nameOf(value));
  return (
    INJECTED.test(nameOf(value.given ? value.of! : value)) ||
    (isWrapper && inner.some((each) => isInjected(each, true)))
  );
}

function isTrue(value: Value | undefined): boolean {
  return value?.kind === 'scalar' && value.value === true;
}

export function schemaOf({ machine }: Watch, value: Value, style = PYDANTIC): Dict | undefined {
  return value.kind === 'class' ? new HintReader(machine, style).rootOf(value, value.at) : undefined;
}
