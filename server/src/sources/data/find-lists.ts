import { looksBuiltIn } from '../../api/tool-types.ts';
import type { Dialect } from '../../model/dialect.ts';
import { isToolIn, type WrittenEntry } from '../../model/entry.ts';
import type { Layout } from '../../model/tool-list.ts';
import {
  asArray,
  asObject,
  asString,
  isObject,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../../shared/json.ts';
import {
  dialectOfPlace,
  isRequest,
  leadsToExtensionTools,
  marksOtherFormat,
  mayBeMap,
  mayHoldGroups,
  mayHoldTools,
  namesModel,
} from './places.ts';
import { isSurelyTool, SAMPLED_ENTRIES, vouchesForList } from './recognition.ts';
import { missingListOf } from './toolless.ts';

export interface FoundList {
  path: Path;
  layout: Layout;
  dialect: Dialect | undefined;
  items: readonly WrittenEntry[];
}

/** Finds the lists of tools in parsed values, at any depth. */
export class ListFinder {
  readonly lists: FoundList[] = [];
  /** Strings that hold tools. */
  readonly unreadTools: Path[] = [];
  readonly #filePath: string;
  /** How many steps of a path lead to the root of its document. */
  #rootDepth = 0;

  constructor(filePath: string) {
    this.#filePath = filePath;
  }

  /** The documents of a file that has several count as the items of a list. */
  inDocuments(documents: readonly Json[]): this {
    const [first] = documents;
    if (documents.length === 1) {
      if (isSurelyTool(first, false)) this.#add([], 'single', [{ value: first }]);
      else this.#visit(first, [], undefined);
    } else if (!this.#addIfTools([], 'array', itemsOf(documents))) {
      this.#rootDepth = 1;
      documents.forEach((document, index) => this.#visit(document, [index], undefined));
    }
    return this;
  }

  /** In a member of a list that is no tool itself, such as a namespace. */
  inGroup(group: Json | undefined, path: Path): this {
    if (typeof group === 'object') this.#visit(group, path, undefined);
    return this;
  }

  #visit(value: Json | undefined, path: Path, holder: JsonObject | undefined): void {
    if (Array.isArray(value)) this.#visitList(value, path, holder);
    else if (isObject(value)) this.#visitObject(value, path);
    else if (typeof value === 'string' && holdsTools(value, path)) this.unreadTools.push(path);
  }

  #visitList(list: Json[], path: Path, holder: JsonObject | undefined): void {
    const dialect = dialectOfPlace(path, holder, this.#filePath);
    if (dialect && list.some((item) => asString(asObject(item)?.name)))
      this.#add(path, 'array', itemsOf(list), dialect);
    else if (!this.#addIfTools(path, 'array', itemsOf(list)) && mayHoldGroups(path))
      list.forEach((item, index) => this.#visit(item, [...path, index], undefined));
  }

  #visitObject(object: JsonObject, path: Path): void {
    const inDocument = path.slice(this.#rootDepth);
    const has = (key: string): boolean => key in object;
    const listsBefore = this.lists.length;
    for (const [index, key] of keysToFollow(object, inDocument).entries()) {
      // One tool does not make a map of a request, in place of its list, or of an object that has a list already.
      const mayBeMember =
        index < SAMPLED_ENTRIES && this.lists.length === listsBefore && !(key === 'tools' && namesModel(has));
      if (mayBeMember && mayBeMap(inDocument) && isCustomTool(object[key], key))
        return this.#add(
          path,
          'map',
          Object.entries(object).map(([name, value]) => ({ key: name, value })),
        );

      const found = this.lists.length;
      this.#visit(object[key], [...path, key], object);
      if (key !== 'tools' || this.lists.length > found || !vouchesForTools(object, inDocument)) continue;
      const { tools } = object;
      this.#add([...path, key], Array.isArray(tools) ? 'array' : 'none', itemsOf(asArray(tools)));
    }
    if (!has('tools') && has('mcp_servers') && vouchesForTools(object, inDocument))
      this.#add([...path, 'tools'], 'none', []);
    else if (this.lists.length === listsBefore) this.#addIfToolless(object, path);
  }

  #addIfToolless(object: JsonObject, path: Path): void {
    const listPath = missingListOf(object);
    if (listPath) this.#add([...path, ...listPath], Array.isArray(valueAt(object, listPath)) ? 'array' : 'none', []);
  }

  #addIfTools(path: Path, layout: Layout, items: readonly WrittenEntry[]): boolean {
    const areTools = items.slice(0, SAMPLED_ENTRIES).some((item) => vouchesForList(item, path));
    if (areTools) this.#add(path, layout, items);
    return areTools;
  }

  #add(path: Path, layout: Layout, items: readonly WrittenEntry[], dialect?: Dialect): void {
    this.lists.push({ path, layout, dialect, items });
    items.forEach(({ value, key }, index) => {
      if (!isToolIn(value, key !== undefined, dialect)) this.inGroup(value, [...path, key ?? index]);
    });
  }
}

/** For a request or a reply that was recorded as text. A model's reply only echoes tools, but an MCP server's lists them. */
function holdsTools(text: string, path: Path): boolean {
  const sign = path.some((step) => /^response/i.test(String(step)))
    ? /"inputSchema"\s*:/
    : /"(?:input_schema|inputSchema|toolSpec)"\s*:|"parameters"\s*:\s*\{/;
  return /^\s*(?:[{[]|event:|data:)/.test(text) && sign.test(text);
}

function isCustomTool(value: Json | undefined, key: string): boolean {
  return vouchesForList({ key, value }, []) && !looksBuiltIn(asObject(value)?.type);
}

function itemsOf(list: readonly Json[]): WrittenEntry[] {
  return list.map((value) => ({ value }));
}

function keysToFollow(object: JsonObject, path: Path): string[] {
  let isOtherFormat = false;
  return Object.keys(object).filter((key) => {
    const member = [...path, key];
    isOtherFormat ||= marksOtherFormat(member);
    return isOtherFormat ? leadsToExtensionTools(member) : mayHoldTools(member);
  });
}

/** Whether its `tools` is meant for the API whatever it holds. Frameworks have look-alikes, which only name their tools. */
function vouchesForTools(object: JsonObject, path: Path): boolean {
  const { searches, tools, messages, max_tokens: maxTokens } = object;
  if (asArray(tools).some((tool) => typeof tool === 'string')) return false;
  if (path.length === 0) return isRequest((key) => key in object) || (searches !== undefined && Array.isArray(tools));
  return Array.isArray(messages) && typeof maxTokens === 'number';
}
