import { looksBuiltIn } from '../../../api/tool-types.ts';
import { memoize } from '../../../shared/memo.ts';
import { construct } from '../evaluation/calls.ts';
import type { Machine, Observer } from '../evaluation/machine.ts';
import {
  get,
  given,
  guess,
  plainText,
  text,
  type Arguments,
  type Class,
  type Closure,
  type Dict,
  type List,
  type Scope,
  type Unknown,
  type Value,
} from '../evaluation/values.ts';
import type { Language, ProjectFacts, Watch } from '../language.ts';
import { textOf, type FunctionNode, type Node } from '../syntax.ts';
import { AI_SDK, ANTHROPIC_HELPER, type Library } from './libraries.ts';
import { asSent, readRequest, requestBodyOf } from './requests.ts';
import { isNamedAsTool, mayBeShape, readShape, type Shape } from './shapes.ts';
import { sight, SIGHTED, type MountSighting, type Parts, type RequestSighting, type Sighting } from './sighting.ts';

/** Under one of these keys, a definition without a name is a part of something, and the key is not its name. */
const NOT_A_NAME = /^(?:tool|function|config|definition|def|spec|schema|options|meta|metadata|default|value|items)$/;
const DESCRIBES = /\bdescri(?:be|ption)\b/;
const DEFINES = /schema|(?:\b|add_?|register_?|function)tool ?[(<]|@[\w.]*tool\b|\.from_function/i;

/** Collects the tools that one module's evaluation comes across. */
export class ToolWatch implements Observer, Watch {
  readonly machine: Machine;
  readonly language: Language;
  readonly project: ProjectFacts;
  readonly sightings: (Sighting | MountSighting)[] = [];
  readonly requests: RequestSighting[] = [];
  /** These are read last, since code goes on changing an object after it has made it. */
  readonly #candidates: { value: Dict | List | Class; calls: Node[] }[] = [];
  readonly #requestBodies: { body: Dict; site: Node }[] = [];
  readonly #shapeOf = memoize((holder: Dict): Shape | undefined =>
    mayBeShape(holder) ? readShape(this, holder) : undefined,
  );

  readonly isPromising = memoize((node: FunctionNode): boolean => {
    const written = node.file.text.slice(node.body.start, node.body.end);
    return DESCRIBES.test(written) || this.language.mark.test(written);
  });

  readonly deservesPatience = memoize((node: FunctionNode): boolean => {
    const written = node.file.text.slice(node.body.start, node.body.end);
    return this.isPromising(node) && (DESCRIBES.test(written) || DEFINES.test(written));
  });

  constructor(machine: Machine, language: Language, project: ProjectFacts) {
    this.machine = machine;
    this.language = language;
    this.project = project;
  }

  report(library: Library, site: Node, parts: Parts): Dict {
    const sighting = sight(this.machine, library, site, parts);
    this.sightings.push(sighting);
    SIGHTED.set(sighting.tool, sighting);
    return sighting.tool;
  }

  reportMount(mount: MountSighting): void {
    this.sightings.push(mount);
  }

  decorated(subject: Closure, settings: Arguments | undefined, at: Node): void {
    const last = this.sightings.at(-1);
    const isReported = last !== undefined && 'tool' in last && last.definition === subject.at && !last.isPresumed;
    if (!isReported) this.language.decorated?.(this, subject, settings, at);
  }

  made(value: Dict | List | Class): void {
    if (value.kind === 'class' || (value.kind === 'dict' && mayBeShape(value)) || holdsObject(value))
      this.#candidates.push({ value, calls: this.machine.calls.map(({ at }) => at).reverse() });
  }

  called(callee: Unknown, given: Arguments, at: Node): Value | undefined {
    const body = requestBodyOf(callee, given);
    if (body) this.#requestBodies.push({ body, site: at });
    return this.language.called(this, callee, given, at);
  }

  read(of: Unknown, name: string): Value | undefined {
    return this.language.read?.(of, name);
  }

  /** `scope` is the module's. */
  finish(scope: Scope): void {
    const byObject = new Map<Value, Sighting>();
    // Making an object of a class adds it to the candidates.
    for (const { value, calls } of this.#candidates) {
      if (value.kind === 'class') this.#instantiate(value);
      else if (value.kind === 'list') this.#readList(value, byObject);
      else {
        const shape = this.#shapeOf(value);
        if (shape && (shape.name ?? shape.options)) byObject.set(value, this.#addShape(value, shape, calls));
        else if (!get(value, 'name')) this.#nameByKeys(value);
      }
    }
    for (const { body, site } of this.#requestBodies) this.requests.push(...[readRequest(body, site) ?? []].flat());
    this.#candidates.length = 0;
    nameByVariables(scope);
  }

  #instantiate(type: Class): void {
    if (type.at.file === this.machine.file && (/description/i.test(textOf(type.at)) || isNamedAsTool(type)))
      construct(this.machine, type, given([], type.at, true), type.at);
  }

  #addShape(holder: Dict, shape: Shape, calls: readonly Node[]): Sighting {
    const site = holder.at;
    const extents = [holder.type?.at ?? [], site, calls].flat();
    const sighting = { ...sight(this.machine, shape.library, site, shape), extents, branch: holder.branch };
    this.sightings.push(sighting);
    return sighting;
  }

  /** A built-in tool has no shape to tell it by, but stands in a list with tools that have. */
  #readList(list: List, byObject: ReadonlyMap<Value, Sighting>): void {
    const listed = list.items.flatMap((item) => byObject.get(item) ?? []);
    for (const sighting of list.isOpen ? [] : listed) sighting.holder ??= list;
    if (!listed.some(({ library }) => library === ANTHROPIC_HELPER)) return;
    for (const item of list.items)
      if (looksBuiltIn(plainText(get(item, 'type')))) this.sightings.push(...[asSent(item) ?? []].flat());
  }

  #nameByKeys(holder: Dict): void {
    for (const [key, { value, at = value.at, written }] of holder.type ? [] : holder.members) {
      if (value.kind !== 'dict' || NOT_A_NAME.test(key)) continue;
      const name = text(key, at);
      const made = SIGHTED.get(value);
      const shape = made ? undefined : this.#shapeOf(value);
      if (shape && !shape.name && !shape.options) this.#addShape(value, { ...shape, name }, []);
      if (!made || !awaitsName(made)) continue;
      const members = new Map(made.tool.members).set('name', { value: name, at, written });
      this.sightings.push({ ...made, tool: { ...made.tool, members }, holder: undefined });
    }
  }
}

/** Whether it gets its name from the key that it stands under. */
function awaitsName({ library, tool }: Sighting): boolean {
  const name = get(tool, 'name');
  return !library.spelling.name && (name?.kind === 'unknown' || name?.isGuess === true);
}

/** Where no such key is seen, it is most likely the name that the tool is exported under. */
function nameByVariables({ variables }: Scope): void {
  for (const [name, { value }] of variables) {
    const made = value && SIGHTED.get(value);
    if (made?.library === AI_SDK && name !== 'default' && awaitsName(made))
      made.tool.members.set('name', { value: guess(text(name, made.site)) });
  }
}

function holdsObject(holder: Dict | List): boolean {
  if (holder.kind === 'list') return holder.items.some(({ kind }) => kind === 'dict');
  for (const { value } of holder.members.values()) if (value.kind === 'dict') return true;
  return false;
}
