// Reads the JSON Schema that a chain of zod's calls stands for, with each part still pointing into the code.
import { own } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { isSchemaLike } from '../code/evaluation/doubt.ts';
import {
  dict,
  get,
  guess,
  isInDoubt,
  list,
  scalar,
  text,
  unknown,
  type Dict,
  type Member,
  type Unknown,
  type Value,
} from '../code/evaluation/values.ts';
import type { Node } from '../code/syntax.ts';
import { CONSTRUCTORS, METHODS, type Built, type Step, type Style } from './zod-calls.ts';

/** Deeper schemas are left unknown, which also ends one that contains itself. */
const MAX_NESTING = 40;

const SHAPE_STYLE: Style = { draft: 2020, closesObjects: false, requiresDefaults: false };

/** From the first call to the last. The start is absent unless it is zod itself. */
function stepsOf(term: Value): { isZod: boolean; steps: Step[] } {
  const steps: Step[] = [];
  let isZod = false;
  for (let link: Value | undefined = term; link?.kind === 'unknown' && link.given;) {
    const callee: Value | undefined = link.of;
    if (callee?.kind !== 'unknown' || callee.name === undefined) break;
    steps.push({ name: callee.name, given: link.given.positional, at: link.at });
    isZod = isSchemaLike(callee) && callee.path !== undefined;
    link = callee.of;
  }
  return { isZod, steps: steps.reverse() };
}

class Reader {
  readonly style: Style;
  #depth = 0;

  readonly build = memoize((term: Value): Built => {
    const { isZod, steps } = stepsOf(term);
    const built: Built = { keywords: dict({}, term.at), isOptional: false, hasDefault: false };
    const first = isZod && this.#depth < MAX_NESTING ? own(CONSTRUCTORS, steps[0]!.name) : undefined;
    built.keywords.isOpen = first === undefined;
    this.#depth++;
    first?.(built, steps[0]!, this);
    for (const step of steps.slice(isZod ? 1 : 0)) {
      const method = own(METHODS, step.name);
      if (method) method(built, step, this);
      else built.keywords.isOpen = true;
    }
    this.#depth--;
    return built;
  });

  readonly schemaOf = memoize((term: Value): Dict => guess(this.finish(this.build(term)), term.isGuess ?? false));

  constructor(style: Style) {
    this.style = style;
  }

  finish({ keywords, shape, extraKeys, allAre }: Built): Dict {
    if (!shape) return keywords;
    const { at } = keywords;
    const properties = { ...dict({}, shape.at), isOpen: shape.isOpen, isGuess: shape.isGuess };
    const required = { ...list([], at), isOpen: isInDoubt(shape) };
    this.#depth++;
    for (const [key, { value, at: keyAt, written }] of shape.members) {
      if (value.kind === 'scalar' && !value.isGuess) continue;
      const { isOptional, hasDefault, keywords: inner } = this.build(value);
      properties.members.set(key, { value: this.schemaOf(value), at: keyAt ?? written?.pair.key });
      const isRequired = allAre ? allAre === 'required' : !isOptional && (!hasDefault || this.style.requiresDefaults);
      if (isRequired) required.items.push(text(key, keyAt ?? at));
      required.isOpen ||= isRequired && (inner.isOpen || value.isGuess === true);
    }
    this.#depth--;
    const additionalProperties = extraKeys ?? (this.style.closesObjects ? scalar(false, at) : undefined);
    const object = dict(
      {
        type: text('object', at),
        properties,
        required: required.items.length > 0 ? required : undefined,
        additionalProperties,
      },
      at,
    );
    return { ...keywords, members: new Map([...object.members, ...keywords.members]) };
  }
}

const readerFor = memoize((style: Style) => new Reader(style));

/** Of a schema, or of an object whose members are schemas. Nothing for any other value. */
export function fromZod(value: Value, style: Style): Dict | undefined {
  const reader = readerFor(style);
  if (value.kind === 'unknown') return isSchemaLike(value) ? reader.schemaOf(value) : undefined;
  const isShape = value.kind === 'dict' && [...value.members.values()].some((member) => isSchemaLike(member.value));
  return isShape ? fromShape(value, style) : undefined;
}

export function fromShape(shape: Dict, style: Style): Dict {
  return readerFor(style).finish({ keywords: dict({}, shape.at), shape, isOptional: false, hasDefault: false });
}

/** What code reads of a schema in order to build another. */
export function readZodMember(of: Unknown, name: string): Value | undefined {
  if (of.name === '_def' && name === 'description' && of.of?.kind === 'unknown') {
    // A project's own converter looks there, and finds it in zod 3 but not in zod 4.
    const description = readZodMember(of.of, name);
    return description && guess(description);
  }
  if (!of.given || !isSchemaLike(of) || !['shape', 'options', 'enum', 'description'].includes(name)) return undefined;
  const { keywords, shape, allAre } = readerFor(SHAPE_STYLE).build(of);
  if (name === 'shape') return shape && guess(shape, keywords.isOpen || allAre !== undefined);
  const options = get(keywords, name === 'description' ? name : 'enum');
  if (name !== 'enum' || options?.kind !== 'list') return options;
  const members = options.items.flatMap((value): [string, Member][] =>
    value.kind === 'text' ? [[value.value, { value }]] : [],
  );
  return { ...dict({}, of.at), isOpen: isInDoubt(options), members: new Map(members) };
}

/** Only an object can be a tool's schema. What a library makes of any other differs from version to version. */
export function asToolSchema(schema: Dict | undefined, at: Node): Value {
  return schema?.members.has('type') ? schema : unknown(at);
}
