// What each of zod's calls does to a schema, in versions 3 and 4.
import {
  dict,
  get,
  guess,
  isInDoubt,
  list,
  plainText,
  scalar,
  text,
  unknown,
  type Dict,
  type Value,
} from '../code/evaluation/values.ts';
import type { Node } from '../code/syntax.ts';

/** How a library has zod's schemas written out. */
export interface Style {
  draft: 7 | 2020;
  closesObjects: boolean;
  requiresDefaults: boolean;
}

/** A schema under construction. */
export interface Built {
  keywords: Dict;
  isOptional: boolean;
  hasDefault: boolean;
  /** Of an object: its members, each still a chain of calls. */
  shape?: Dict | undefined;
  extraKeys?: Value | undefined;
  allAre?: 'optional' | 'required' | undefined;
}

export interface Step {
  name: string;
  given: readonly Value[];
  at: Node;
}

interface Reader {
  style: Style;
  build: (term: Value) => Built;
  schemaOf: (term: Value) => Dict;
  finish: (built: Built) => Dict;
}

type Call = (built: Built, step: Step, reader: Reader) => void;

function alias(names: string, call: Call): Record<string, Call> {
  return Object.fromEntries(names.split(' ').map((name) => [name, call]));
}

function set({ keywords }: Built, members: Record<string, Value | undefined>): void {
  for (const [key, value] of Object.entries(members)) if (value) keywords.members.set(key, { value });
}

function typeOf({ keywords }: Built): string | undefined {
  return plainText(get(keywords, 'type'));
}

function typed(type: string, format?: string): Call {
  return (built, { at, given: [options] }) =>
    set(built, {
      type: text(type, at),
      format: format ? text(format, at) : undefined,
      description: get(options, 'description'),
    });
}

function schemasIn(terms: Value | undefined, at: Node, reader: Reader): Value {
  return terms?.kind === 'list'
    ? { ...list(terms.items.map(reader.schemaOf), at), isOpen: isInDoubt(terms) }
    : unknown(at);
}

/** Makes the schema so far a part of a new one, which keeps its description. */
function enclose(built: Built, reader: Reader, around: (inner: Dict) => Record<string, Value>): void {
  const description = get(built.keywords, 'description');
  built.keywords.members.delete('description');
  const inner = reader.finish(built);
  Object.assign(built, { keywords: dict({ ...around(inner), description }, inner.at), shape: undefined });
}

function bound(keywords: Record<string, readonly string[]>, fixed?: number): Call {
  return (built, { at, given: [value = unknown(at)] }) => {
    for (const keyword of keywords[typeOf(built)?.replace('integer', 'number') ?? ''] ?? [])
      set(built, { [keyword]: fixed === undefined ? value : scalar(fixed, at) });
  };
}

function reshape(change: (shape: Dict, argument: Dict) => Dict['members']): Call {
  return (built, { name, given: [argument] }, reader) => {
    const other = name === 'merge' && argument ? reader.build(argument).shape : argument;
    const { shape } = built;
    if (!shape) return void (built.keywords.isOpen = true);
    built.shape =
      other?.kind === 'dict'
        ? { ...shape, members: change(shape, other), isOpen: shape.isOpen || isInDoubt(other) }
        : { ...shape, isOpen: true, isGuess: shape.isGuess || name === 'pick' || name === 'omit' };
  };
}

function object(extraKeys?: boolean): Call {
  return (built, { at, given: [shape = dict({}, at), options] }) => {
    built.shape = shape.kind === 'dict' ? shape : { ...dict({}, at), isOpen: true };
    built.extraKeys = extraKeys === undefined ? undefined : scalar(extraKeys, at);
    set(built, { description: get(options, 'description') });
  };
}

/** For a call such as `z.optional(inner)`, which is a method spelled as a function. */
function wrapping(place: number, then?: Call): Call {
  return (built, step, reader) => {
    const inner = reader.build(step.given[place] ?? unknown(step.at));
    Object.assign(built, inner, { keywords: { ...inner.keywords, members: new Map(inner.keywords.members) } });
    then?.(built, step, reader);
  };
}

const optional: Call = (built) => void (built.isOptional = true);
const nullable: Call = (built, { at }, reader) =>
  enclose(built, reader, (inner) => ({ anyOf: list([inner, dict({ type: text('null', at) }, at)], at) }));
const nullish: Call = (...all) => [nullable, optional].forEach((call) => call(...all));
const leavesNoTrace: Call = () => {};

const FORMATS = {
  email: 'email',
  url: 'uri',
  uuid: 'uuid',
  datetime: 'date-time',
  time: 'time',
  duration: 'duration',
  ipv4: 'ipv4',
  ipv6: 'ipv6',
};
const WITH_FORMAT = Object.fromEntries(
  Object.entries(FORMATS).map(([name, format]) => [name, typed('string', format)]),
);

export const CONSTRUCTORS: Record<string, Call> = {
  ...WITH_FORMAT,
  string: typed('string'),
  number: typed('number'),
  ...alias('int int32 bigint', typed('integer')),
  boolean: typed('boolean'),
  null: typed('null'),
  date: typed('string', 'date-time'),
  ...alias('any unknown', optional),
  object: object(),
  strictObject: object(false),
  looseObject: object(true),
  literal: (built, { at, given: [value = unknown(at)] }) =>
    set(built, value.kind === 'list' ? { enum: value } : { type: typeName([value], at), const: value }),
  ...alias('enum nativeEnum', (built, { at, given: [source = unknown(at), options] }) => {
    const members = source.kind === 'dict' ? Array.from(source.members.values(), ({ value }) => value) : undefined;
    const values = members ? guess(list(members, at), isInDoubt(source as Dict)) : source;
    set(built, {
      type: typeName(values.kind === 'list' ? values.items : [], at),
      enum: values,
      description: get(options, 'description'),
    });
  }),
  array: (built, { at, given: [item = unknown(at), options] }, reader) =>
    set(built, { type: text('array', at), items: reader.schemaOf(item), description: get(options, 'description') }),
  tuple(built, { at, given: [items] }, reader) {
    const count = items?.kind === 'list' ? scalar(items.items.length, at) : undefined;
    const keyword = reader.style.draft === 7 ? 'items' : 'prefixItems';
    set(built, { type: text('array', at), [keyword]: schemasIn(items, at, reader), minItems: count, maxItems: count });
  },
  ...alias('record partialRecord', (built, { at, given }, reader) => {
    const values = given.findLast(({ kind }) => kind === 'unknown') ?? unknown(at);
    set(built, { type: text('object', at), additionalProperties: reader.schemaOf(values) });
  }),
  union: (built, { at, given }, reader) => set(built, { anyOf: schemasIn(given[0], at, reader) }),
  discriminatedUnion: (built, { at, given }, reader) => set(built, { anyOf: schemasIn(given[1], at, reader) }),
  intersection: (built, { at, given }, reader) => set(built, { allOf: schemasIn(list([...given], at), at, reader) }),
  preprocess: wrapping(1),
  optional: wrapping(0, optional),
  nullable: wrapping(0, nullable),
  nullish: wrapping(0, nullish),
};

function typeName(values: readonly Value[], at: Node): Value | undefined {
  const types = new Set(values.map((value) => ('value' in value && value.value !== null ? typeof value.value : '')));
  const [type] = types;
  return type && types.size === 1 ? text(type, at) : undefined;
}

export const METHODS: Record<string, Call> = {
  ...Object.fromEntries(
    Object.entries({ ...FORMATS, date: 'date' }).map(([name, format]): [string, Call] => [
      name,
      (built, { at }) => set(built, { format: text(format, at) }),
    ]),
  ),
  describe: (built, { at, given: [description = unknown(at)] }) => set(built, { description }),
  meta(built, { given: [meta] }) {
    built.keywords.isOpen ||= meta?.kind !== 'dict' || isInDoubt(meta);
    set(built, Object.fromEntries(['title', 'description', 'examples'].map((key) => [key, get(meta, key)])));
  },
  optional,
  nullable,
  nullish,
  ...alias('default prefault catch', (built, { given: [value] }) => {
    built.hasDefault = true;
    set(built, { default: value });
  }),
  int: (built, { at }) => set(built, { type: text('integer', at) }),
  ...alias('min gte', bound({ string: ['minLength'], array: ['minItems'], number: ['minimum'] })),
  ...alias('max lte', bound({ string: ['maxLength'], array: ['maxItems'], number: ['maximum'] })),
  length: bound({ string: ['minLength', 'maxLength'], array: ['minItems', 'maxItems'] }),
  nonempty: bound({ string: ['minLength'], array: ['minItems'] }, 1),
  gt: bound({ number: ['exclusiveMinimum'] }),
  lt: bound({ number: ['exclusiveMaximum'] }),
  positive: bound({ number: ['exclusiveMinimum'] }, 0),
  negative: bound({ number: ['exclusiveMaximum'] }, 0),
  nonnegative: bound({ number: ['minimum'] }, 0),
  nonpositive: bound({ number: ['maximum'] }, 0),
  ...alias('multipleOf step', bound({ number: ['multipleOf'] })),
  regex: (built, { at, given: [pattern] }) =>
    set(built, { pattern: (pattern?.kind === 'unknown' && pattern.index) || unknown(at) }),
  array(built, { at }, reader) {
    const keywords = dict({ type: text('array', at), items: reader.finish(built) }, at);
    Object.assign(built, { keywords, shape: undefined, isOptional: false, hasDefault: false });
  },
  or: (built, { at, given: [other = unknown(at)] }, reader) =>
    enclose(built, reader, (inner) => ({ anyOf: list([inner, reader.schemaOf(other)], at) })),
  and: (built, { at, given: [other = unknown(at)] }, reader) =>
    enclose(built, reader, (inner) => ({ allOf: list([inner, reader.schemaOf(other)], at) })),

  ...alias(
    'extend safeExtend merge',
    reshape((shape, more) => new Map([...shape.members, ...more.members])),
  ),
  pick: reshape((shape, mask) => new Map([...shape.members].filter(([key]) => mask.members.has(key)))),
  omit: reshape((shape, mask) => new Map([...shape.members].filter(([key]) => !mask.members.has(key)))),
  ...alias('partial required', (built, { at, name, given }) => {
    built.allAre = name === 'partial' ? 'optional' : 'required';
    if (given.length > 0) set(built, { required: unknown(at) });
  }),
  strict: (built, { at }) => void (built.extraKeys = scalar(false, at)),
  ...alias('passthrough loose', (built, { at }) => void (built.extraKeys = scalar(true, at))),
  catchall: (built, { at, given: [other = unknown(at)] }, reader) => void (built.extraKeys = reader.schemaOf(other)),
  ...alias(
    'refine superRefine check transform pipe brand readonly strip trim toLowerCase toUpperCase finite safe',
    leavesNoTrace,
  ),
};
