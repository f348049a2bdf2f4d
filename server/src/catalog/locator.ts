import { isSurelyTool, readsLikeTool } from './dialect.ts';
import type { Path } from './json.ts';
import { scanKey, scanValue, skipTrivia } from './scanner.ts';
import { readSlot, type Layout } from './slot.ts';

export interface ListPlace {
  layout: Layout;
  path: Path;
  /** Just after the opening bracket. */
  start: number;
}

export interface Location {
  list: ListPlace | undefined;
  /** The keys of the root object, as far as the search went. */
  rootKeys: ReadonlySet<string>;
  /** How far the search looked. An edit beyond this cannot change the answer. */
  reach: number;
}

export const SAMPLED_ENTRIES = 20;
export const MAX_WRAPPER_DEPTH = 3;
const MAX_WRAPPER_KEYS = 200;
const TOOL_KEYS = new Set(['input_schema', 'inputSchema', 'parameters', 'function', 'toolSpec']);
/** These mark formats that describe or quote tools without being catalogs. */
const OTHER_FORMAT_KEYS = new Set([
  'openapi',
  'swagger',
  'asyncapi',
  'openrpc',
  'lockfileVersion',
  'compilerOptions',
  'devDependencies',
]);
const NEVER_WRAPPERS = new Set([
  'properties',
  'definitions',
  '$defs',
  'paths',
  'components',
  'contributes',
  'packages',
  'messages',
  'tool_choice',
  'additionalModelRequestFields',
  'examples',
  'default',
]);
const REQUEST_KEYS = ['model', 'max_tokens', 'anthropic_version'];
const RESUME = /"tools"\s*:|\n\s*"/g;

/** Finds the first list of tools in a text, half typed or not. */
export function locateList(text: string): Location {
  const locator = new Locator(text);
  return { list: locator.locate(), rootKeys: locator.rootKeys, reach: locator.reach };
}

export function isRequest(keys: ReadonlySet<string>): boolean {
  return keys.has('messages') && REQUEST_KEYS.some((key) => keys.has(key));
}

export function mayWrapTools(key: string): boolean {
  return !NEVER_WRAPPERS.has(key);
}

/** The list, or the offset at which the walk goes on. */
type Step = ListPlace | number;

class Locator {
  readonly rootKeys = new Set<string>();
  reach = 0;
  readonly #text: string;
  /** A `tools` array with no sure tool in it, which counts only if its neighbours vouch for it. */
  #doubtful: ListPlace | undefined;
  #metBrokenText = false;

  constructor(text: string) {
    this.#text = text;
  }

  locate(): ListPlace | undefined {
    const root = this.#see(skipTrivia(this.#text, 0));
    if (this.#text[root] === '[') return this.#sample({ layout: 'array', path: [], start: root + 1 });
    if (this.#text[root] !== '{') return undefined;
    const step = this.#walk(root, [], { layout: 'lines', path: [], start: root });
    if (typeof step !== 'number') return step;
    if ([...OTHER_FORMAT_KEYS].some((key) => this.rootKeys.has(key))) return undefined;
    if (this.#doubtful && (isRequest(this.rootKeys) || this.rootKeys.has('searches'))) return this.#doubtful;
    if (this.#metBrokenText) return this.#searchForTools();
    // JSON Lines may open with a search tool, which has no schema.
    return this.rootKeys.has('type') ? this.#sample({ layout: 'lines', path: [], start: root }) : undefined;
  }

  /** `asMember` is the list that this object would belong to, should it prove to be a tool. */
  #walk(start: number, path: Path, asMember: ListPlace | undefined): Step {
    const text = this.#text;
    const mayBeMap = path.length <= 1 || path.at(-1) === 'tools';
    let untried = asMember;
    let at = start + 1;
    for (let count = 0; count < MAX_WRAPPER_KEYS; count++) {
      at = this.#see(skipTrivia(text, at));
      if (text[at] === ',') at = this.#see(skipTrivia(text, at + 1));
      if (at >= text.length || text[at] === '}') return at + 1;
      const { key, next } = scanKey(text, at);
      this.#see(next);
      if (key === undefined) {
        at = this.#resume(at);
        continue;
      }
      if (path.length === 0) {
        this.rootKeys.add(key);
        if (OTHER_FORMAT_KEYS.has(key)) return next;
      }
      if (untried && TOOL_KEYS.has(key)) {
        if (this.#sample(untried)) return untried;
        untried = undefined;
      }
      // One tool where a request's list belongs does not make the request a map of tools.
      const mayBeMember = mayBeMap && !(key === 'tools' && REQUEST_KEYS.some((other) => this.rootKeys.has(other)));
      const step = this.#enter(
        next,
        [...path, key],
        mayBeMember ? { layout: 'map', path, start: start + 1 } : undefined,
      );
      if (typeof step !== 'number') return step;
      at = step;
    }
    return path.length === 0 ? at : this.#skip(start);
  }

  #enter(start: number, path: Path, asMember: ListPlace | undefined): Step {
    const key = String(path.at(-1));
    if (NEVER_WRAPPERS.has(key)) return this.#skip(start);
    if (this.#text[start] === '{' && path.length <= MAX_WRAPPER_DEPTH) return this.#walk(start, path, asMember);
    if (this.#text[start] === '[' && (path.length === 1 || key === 'tools')) {
      const list: ListPlace = { layout: 'array', path, start: start + 1 };
      if (this.#sample(list)) return list;
      if (path.length === 1 && key === 'tools') this.#doubtful = list;
    }
    return this.#skip(start);
  }

  #sample(list: ListPlace): ListPlace | undefined {
    let at = list.start;
    for (let count = 0; count < SAMPLED_ENTRIES; count++) {
      const slot = readSlot(this.#text, at, list.layout);
      this.#see(at + slot.reach);
      if ('distance' in slot) break;
      const isTool =
        slot.value === undefined
          ? readsLikeTool(this.#text.slice(at, at + slot.length))
          : isSurelyTool(slot.value, list.layout === 'map');
      if (isTool && !NEVER_WRAPPERS.has(slot.key ?? '')) return list;
      at += slot.length;
    }
    return undefined;
  }

  #skip(start: number): number {
    const { status, end } = scanValue(this.#text, start);
    this.#see(end);
    return status === 'ok' ? end : this.#resume(start);
  }

  #resume(from: number): number {
    this.#metBrokenText = true;
    RESUME.lastIndex = from + 1;
    const found = RESUME.exec(this.#text);
    this.#see(found ? RESUME.lastIndex : this.#text.length);
    return found?.index ?? this.#text.length;
  }

  /** The last resort when broken text hides the structure. */
  #searchForTools(): ListPlace | undefined {
    this.#see(this.#text.length);
    const found = /"tools"\s*:\s*\[/.exec(this.#text);
    return found ? this.#sample({ layout: 'array', path: ['tools'], start: found.index + found[0].length }) : undefined;
  }

  #see(offset: number): number {
    this.reach = Math.max(this.reach, offset + 2);
    return offset;
  }
}
