// Finds the lists of tools in JSON text that may be half typed, so that each can be read slot by slot. The rarer lists
// that it passes over are found in the parsed frame.
import { GROUP_KEYS } from '../../model/entry.ts';
import type { Path } from '../../shared/json.ts';
import {
  dialectByKey,
  isManifest,
  isRequest,
  leadsToExtensionTools,
  marksOtherFormat,
  mayBeMap,
  mayHoldGroups,
  mayHoldTools,
  namesModel,
} from '../data/places.ts';
import { scanKey, scanValue, skipTrivia } from './scanner.ts';
import type { ListPlace, SlotList } from './slot-list.ts';
import { showTools, slotsFrom } from './slot.ts';

export interface Location {
  /** In the order of the text. */
  lists: SlotList[];
  /** The search had to guess its way past broken text, so any edit may change its result. */
  isGuess: boolean;
}

const MAX_SEARCH_DEPTH = 32;
const TOOL_KEYS = new Set(['input_schema', 'inputSchema', 'parameters', 'function', 'toolSpec']);
const RESUME = /"tools"\s*:|\n\s*"|(?<=\n)\{"/g;

/** `open` reads the list at a place, or knows it already. */
export function locateLists(text: string, filePath: string, open: (place: ListPlace) => SlotList): Location {
  const locator = new Locator(text, filePath, open);
  locator.walk();
  return { lists: locator.lists, isGuess: locator.isGuess };
}

/** The offset at which the walk goes on, or that the object is a tool and so makes a list of what holds it. */
type Outcome = number | 'tool';

class Locator {
  lists: SlotList[] = [];
  isGuess = false;
  readonly #text: string;
  readonly #filePath: string;
  readonly #open: (place: ListPlace) => SlotList;
  #rootKeys = new Set<string>();
  /** A `tools` array with no sure tool in it, which counts only if its neighbours vouch for it. */
  #doubtful: ListPlace | undefined;

  constructor(text: string, filePath: string, open: (place: ListPlace) => SlotList) {
    this.#text = text;
    this.#filePath = filePath;
    this.#open = open;
  }

  walk(): void {
    const start = skipTrivia(this.#text, 0);
    if (this.#text[start] === '[') this.#array(start, []);
    else if (this.#text[start] === '{') this.#documents(start);
    if (this.isGuess && this.lists.length === 0) this.#searchForTools();
  }

  #documents(start: number): void {
    const lines: ListPlace = { layout: 'lines', path: [], start };
    const listsByDocument: SlotList[][] = [];
    for (let at = start; this.#text[at] === '{';) {
      const isFirst = at === start;
      const outcome = this.#document(at, () => isFirst && this.#showsTools(lines));
      // JSON Lines may open with a search tool, which has no schema.
      const mayBeBuiltIn = isFirst && this.lists.length === 0 && this.#rootKeys.has('type');
      if (outcome === 'tool' || (mayBeBuiltIn && this.#showsTools(lines))) return void this.#take(lines);
      listsByDocument.push(this.lists.splice(0));
      at = skipTrivia(this.#text, outcome);
      if (!this.#text.slice(outcome - 1, at).includes('\n')) break;
    }
    this.lists = listsByDocument.flat();
    if (listsByDocument.length === 1) return;
    for (const [index, lists] of listsByDocument.entries())
      for (const list of lists) list.place = { ...list.place, path: [index, ...list.place.path] };
  }

  #document(start: number, isAmongTools: () => boolean): Outcome {
    this.#rootKeys = new Set();
    // Without the type, the checker would take it to be still empty after the object has been read.
    this.#doubtful = undefined as ListPlace | undefined;
    const outcome = this.#object(start, [], isAmongTools);
    const has = (key: string): boolean => this.#rootKeys.has(key);
    const isVouchedFor = isRequest(has) || has('searches') || isManifest(has, this.#filePath);
    if (this.#doubtful && isVouchedFor && this.lists.length === 0) this.#take(this.#doubtful);
    return outcome;
  }

  #object(start: number, path: Path, isAmongTools?: () => boolean): Outcome {
    const text = this.#text;
    const asMap: ListPlace = { layout: 'map', path, start: start + 1 };
    const listsBefore = this.lists.length;
    let isMapOfTools: boolean | undefined;
    let isOtherFormat = false;
    for (let at = start + 1; ;) {
      at = skipTrivia(text, at);
      if (text[at] === ',') at = skipTrivia(text, at + 1);
      if (at >= text.length || text[at] === '}') return at + 1;
      if (this.#startsDocument(at)) return at;
      const { key, next } = scanKey(text, at);
      if (key === undefined) {
        at = this.#resume(at);
        continue;
      }
      const member = [...path, key];
      if (path.length === 0) this.#rootKeys.add(key);
      isOtherFormat ||= marksOtherFormat(member);
      if (!isOtherFormat && TOOL_KEYS.has(key) && isAmongTools?.()) return 'tool';

      // One tool does not make a map of a request, in place of its list, or of an object that has a list already.
      const mayBeMember =
        mayBeMap(path) &&
        this.lists.length === listsBefore &&
        !(key === 'tools' && namesModel((other) => this.#rootKeys.has(other)));
      const outcome = (isOtherFormat ? leadsToExtensionTools : mayHoldTools)(member)
        ? this.#value(next, member, () => mayBeMember && (isMapOfTools ??= this.#showsTools(asMap)))
        : this.#skip(next);
      if (outcome === 'tool') return this.#take(asMap);
      at = outcome;
    }
  }

  #value(start: number, path: Path, isAmongTools?: () => boolean): Outcome {
    const opener = path.length > MAX_SEARCH_DEPTH ? undefined : this.#text[start];
    if (opener === '{') return this.#object(start, path, isAmongTools);
    return opener === '[' ? this.#array(start, path) : this.#skip(start);
  }

  #array(start: number, path: Path): number {
    const text = this.#text;
    const place: ListPlace = { layout: 'array', path, start: start + 1 };
    let at = skipTrivia(text, place.start);
    // Inside another list, only these keys show that what is half typed there is a group and not a tool.
    const mayBeList = GROUP_KEYS.includes(String(path.at(-1))) || path.every((step) => typeof step === 'string');
    if (mayBeList && ((dialectByKey(path) && text[at] === '{') || this.#showsTools(place))) return this.#take(place);
    if (path.join() === 'tools') this.#doubtful = place;
    if (!mayHoldGroups(path) || (text[at] !== '{' && text[at] !== '[')) return this.#skip(start);

    for (let index = 0; text[at] !== ']'; index++) {
      at = skipTrivia(text, this.#value(at, [...path, index]) as number);
      if (text[at] === ',') at = skipTrivia(text, at + 1);
      else if (text[at] !== ']') return this.#resume(at - 1);
    }
    return at + 1;
  }

  #showsTools({ start, layout, path }: ListPlace): boolean {
    return showTools(slotsFrom(this.#text, start, layout), path);
  }

  /** Returns where the list ends. What was found inside it before is part of its entries. */
  #take(place: ListPlace): number {
    while ((this.lists.at(-1)?.place.start ?? -1) > place.start) this.lists.pop();
    const list = this.#open(place);
    this.lists.push(list);
    return list.closerAt + 1;
  }

  #skip(start: number): number {
    const { status, end } = scanValue(this.#text, start);
    return status === 'ok' ? end : this.#resume(start);
  }

  #resume(from: number): number {
    this.isGuess = true;
    RESUME.lastIndex = from + 1;
    return RESUME.exec(this.#text)?.index ?? this.#text.length;
  }

  /** In JSON Lines, a line that was cut off ends where the next one starts. */
  #startsDocument(offset: number): boolean {
    return this.#text.startsWith('\n{"', offset - 1);
  }

  /** The last resort when broken text hides the structure. */
  #searchForTools(): void {
    const found = /"tools"\s*:\s*\[/.exec(this.#text);
    const place: ListPlace | null = found && { layout: 'array', path: ['tools'], start: found.index + found[0].length };
    if (place && this.#showsTools(place)) this.#take(place);
  }
}
