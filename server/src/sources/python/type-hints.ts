// The JSON Schema that pydantic makes of type hints, models and `Field`.
import { own } from '../../shared/json.ts';
import { enumMembersOf } from '../code/evaluation/collections.ts';
import type { Machine } from '../code/evaluation/machine.ts';
import { lineOf, literalText, outsideBasesOf } from '../code/evaluation/members.ts';
import { cleanDoc, titleCase } from '../code/evaluation/texts.ts';
import {
  dict,
  get,
  guess,
  isInDoubt,
  isNothing,
  list,
  plainText,
  scalar,
  text,
  unknown,
  type Arguments,
  type Class,
  type Dict,
  type Scope,
  type Unknown,
  type Value,
} from '../code/evaluation/values.ts';
import { lookUp } from '../code/evaluation/variables.ts';
import type { Node } from '../code/syntax.ts';
import { fieldKeywords, PLAIN_TYPES } from './pydantic-tables.ts';

/** How a library has pydantic's schemas written out. */
export interface Style {
  hasTitles: boolean;
  /** Models and enums stand where they are used, rather than under `$defs`. */
  inlines: boolean;
  closesRoot: boolean;
  /** A bare string in `Annotated` is a description. */
  readsAnnotatedText: boolean;
}

/** A parameter of a function, or a field of a model. */
export interface Field {
  name: string;
  at: Node;
  hint: Value | undefined;
  fallback: Value | undefined;
  /** Where the names in a quoted hint are looked up. */
  scope: Scope;
  /** From a docstring. */
  description?: Value | undefined;
}

/** Reads one schema, and collects the `$defs` that it needs. */
export class HintReader {
  readonly #machine: Machine;
  readonly #style: Style;
  readonly #definitions = new Map<Class, Dict>();
  readonly #underWay = new Set<Class>();

  constructor(machine: Machine, style: Style) {
    this.#machine = machine;
    this.#style = style;
  }

  rootOf(source: Class | readonly Field[], at: Node): Dict {
    const root = 'kind' in source ? this.#classSchema(source) : this.#objectOf(source, at);
    const $defs = dict(Object.fromEntries([...this.#definitions].map(([type, schema]) => [type.at.name, schema])), at);
    return withKeywords(root, {
      additionalProperties: this.#style.closesRoot ? scalar(false, at) : undefined,
      $defs: $defs.members.size > 0 ? $defs : undefined,
    });
  }

  #objectOf(fields: readonly Field[], at: Node): Dict {
    const [properties, required] = [dict({}, at), list([], at)];
    for (const field of fields) {
      const { key, schema, isRequired } = this.#fieldSchema(field);
      properties.members.set(key, { value: schema, at: field.at });
      if (isRequired) required.items.push(text(key, field.at));
    }
    return dict(
      { type: text('object', at), properties, required: required.items.length > 0 ? required : undefined },
      at,
    );
  }

  #fieldSchema({ name, at, hint, fallback, scope, description }: Field): {
    key: string;
    schema: Dict;
    isRequired: boolean;
  } {
    const notes: Value[] = [];
    const type = hint ? this.#schemaOf(hint, scope, notes) : dict({}, at);
    const settings = [...notes, fallback].filter(isFieldCall).map(({ given }) => given);
    const stated = new Map<string, Value>();
    for (const { named } of settings)
      for (const [key, { value }] of named.members) if (!isNothing(value)) stated.set(key, value);
    const setting = (key: string): Value | undefined => stated.get(key);
    const written = isFieldCall(fallback)
      ? (fallback.given.positional[0] ?? fallback.given.named.members.get('default')?.value)
      : fallback;
    const defaultValue =
      written?.kind === 'unknown' && written.name === 'Ellipsis' ? undefined : (written ?? setting('default'));
    const key = plainText(setting('validation_alias') ?? setting('alias')) ?? name;
    const annotatedText = this.#style.readsAnnotatedText ? notes.find(({ kind }) => kind === 'text') : undefined;
    const extra = setting('json_schema_extra');
    const schema = withKeywords(type, {
      title:
        this.#style.hasTitles && !type.members.has('$ref')
          ? text(titleCase(key).replaceAll('_', ' ').trim(), at)
          : undefined,
      default: defaultValue,
      ...fieldKeywords(stated, plainText(get(type, 'type'))),
      description: setting('description') ?? annotatedText ?? description,
      ...Object.fromEntries(
        Array.from(extra?.kind === 'dict' ? extra.members : [], ([word, { value }]) => [word, value]),
      ),
    });
    // Another library's marker, such as a dependency, may say anything about the field.
    schema.isOpen ||=
      (extra !== undefined && (extra.kind !== 'dict' || isInDoubt(extra))) ||
      settings.some(({ named }) => named.isOpen) ||
      (fallback?.kind === 'unknown' && !isFieldCall(fallback) && fallback.given !== undefined);
    const isOptional =
      defaultValue ?? setting('default_factory') ?? notes.find((note) => nameOf(note) === 'NotRequired');
    return { key, schema, isRequired: !isOptional };
  }

  /** What `Annotated` holds beside the type goes to `notes`. */
  #schemaOf(hint: Value, scope: Scope, notes: Value[] = []): Dict {
    this.#machine.spend(1);
    const { at } = hint;
    const named = hint.kind === 'text' ? lookUp(this.#machine, scope, hint.value) : hint;
    if (named?.kind === 'class') return this.#machine.nested(() => this.#reference(named, at));
    if (isNothing(named) && named) return dict({ type: text('null', at) }, at);
    if (named?.kind !== 'unknown') return { ...dict({}, at), isOpen: true };
    return guess(
      this.#machine.nested(() => this.#builtIn(named, scope, notes)),
      named.isGuess ?? false,
    );
  }

  #builtIn(hint: Unknown, scope: Scope, notes: Value[]): Dict {
    const { at, index } = hint;
    const name = nameOf(hint);
    const given = index?.kind === 'list' ? index.items : index ? [index] : [];
    const inner = (place: number): Dict => (given[place] ? this.#schemaOf(given[place], scope) : dict({}, at));
    const plain = own(PLAIN_TYPES, name);
    if (plain) return dict(Object.fromEntries(Object.entries(plain).map(([key, value]) => [key, text(value, at)])), at);
    if (/^(Annotated|Required|NotRequired)$/.test(name) && given[0]) {
      const schema = this.#schemaOf(given[0], scope, notes);
      notes.push(hint, ...given.slice(1));
      return schema;
    }
    if (name === 'Optional' || name === 'Union') {
      const options = [...given, ...(name === 'Optional' ? [scalar(null, at)] : [])].map((each) =>
        this.#schemaOf(each, scope),
      );
      const flat = options.flatMap(
        (each) => (each.members.size === 1 && (get(each, 'anyOf') as { items?: Value[] } | undefined)?.items) || each,
      );
      return dict({ anyOf: list(flat, at) }, at);
    }
    if (name === 'Literal') return enumOf(given, at);
    if (/^(dict|mapping|mutablemapping)$/i.test(name))
      return dict(
        { type: text('object', at), additionalProperties: inner(1).members.size > 0 ? inner(1) : scalar(true, at) },
        at,
      );
    if (/^tuple$/i.test(name) && given.length > 0 && nameOf(given.at(-1)!) !== 'Ellipsis')
      return dict(
        {
          type: text('array', at),
          prefixItems: list(
            given.map((_each, place) => inner(place)),
            at,
          ),
        },
        at,
      );
    if (/^(list|tuple|set|frozenset|sequence|iterable)$/i.test(name))
      return dict({ type: text('array', at), items: inner(0) }, at);
    return { ...dict({}, at), isOpen: true };
  }

  #reference(type: Class, at: Node): Dict {
    const { inlines } = this.#style;
    if (inlines && !this.#underWay.has(type)) return this.#classSchema(type);
    if (!this.#definitions.has(type)) {
      // The name is taken first, so that a model which contains itself refers to it.
      this.#definitions.set(type, dict({}, at));
      this.#definitions.set(type, this.#classSchema(type));
    }
    return dict({ $ref: text(`#/$defs/${type.at.name}`, at) }, at);
  }

  #classSchema(type: Class): Dict {
    const { at } = type;
    const bases = outsideBasesOf(type);
    const wasUnderWay = this.#underWay.has(type);
    this.#underWay.add(type);
    const schema = bases.some((base) => base.endsWith('Enum'))
      ? enumOf(enumMembersOf(type), at)
      : this.#objectOf(fieldsOf(this.#machine, type), at);
    if (!wasUnderWay) this.#underWay.delete(type);
    const properties = get(schema, 'properties');
    const config = lineOf(type)
      .map(({ statics }) => statics.variables.get('model_config')?.value)
      .find(Boolean);
    const setting = (key: string): Value | undefined =>
      get(config?.kind === 'unknown' ? config.given?.named : config, key);
    // A model from a dependency has fields of its own, and a generator of aliases renames them all.
    if (properties?.kind === 'dict')
      properties.isOpen = bases.some((base) => !/^(BaseModel|TypedDict|Generic|ABC|object)$/.test(base));
    const doc = at.docstring && literalText(at.docstring);
    const described = withKeywords(schema, {
      title: this.#style.hasTitles ? text(at.name, at) : undefined,
      description: doc && { ...doc, value: cleanDoc(doc.value) },
      additionalProperties: plainText(setting('extra')) === 'forbid' ? scalar(false, at) : undefined,
    });
    return guess(described, setting('alias_generator') !== undefined);
  }
}

function fieldsOf(machine: Machine, type: Class): Field[] {
  const fields = new Map<string, Field>();
  for (const { statics: scope } of lineOf(type).toReversed())
    for (const { target: at, annotation, value } of scope.annotated ?? []) {
      if (at.kind !== 'name' || at.name.startsWith('_') || at.name === 'model_config') continue;
      // In the class's own scope, a field would hide a type of the same name, such as `date`.
      const hint = machine.evaluate(annotation!, scope.parent!);
      const fallback = value && (scope.variables.get(at.name)?.value ?? unknown(value));
      if (nameOf(hint) !== 'ClassVar') fields.set(at.name, { name: at.name, at, hint, fallback, scope });
    }
  return [...fields.values()];
}

/** Of a type from outside the project, with or without what stands in its square brackets. */
export function nameOf(hint: Value): string {
  if (hint.kind !== 'unknown') return '';
  return hint.name ?? (hint.index && hint.of ? nameOf(hint.of) : '');
}

function isFieldCall(value: Value | undefined): value is Unknown & { given: Arguments } {
  return value?.kind === 'unknown' && value.given !== undefined && /^[Ff]ield$/.test(nameOf(value.of!));
}

function enumOf(values: Value[], at: Node): Dict {
  const isText = values.length > 0 && values.every(({ kind }) => kind === 'text');
  return dict({ enum: list(values, at), type: isText ? text('string', at) : undefined }, at);
}

function withKeywords(schema: Dict, keywords: Record<string, Value | undefined>): Dict {
  const made = dict({}, schema.at);
  made.isOpen = schema.isOpen;
  made.members = new Map(schema.members);
  for (const key in keywords) if (keywords[key]) made.members.set(key, { value: keywords[key] });
  return guess(made, schema.isGuess ?? false);
}
