// The places of the values in YAML text, from the parser's events. Those leave out where most things end.
import {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type Event,
  type ScalarEvent,
  CHOMPING_MODE,
} from 'js-yaml';
import { MAX_DEPTH } from '../../shared/files.ts';
import type { Path } from '../../shared/json.ts';
import type { Span } from '../../shared/span.ts';

export interface YamlNode extends Span {
  kind: 'scalar' | 'map' | 'list' | 'alias';
  /** A scalar's quotes or its `|` or `>`, a collection's bracket, or nothing. */
  opener: string;
  /** A scalar's text, without its quotes and escapes, or the name in an alias. */
  text: string;
  anchor: string | undefined;
  tag: string | undefined;
  /** After the colon or dash that introduces it, and after its anchor and tag. */
  from: number;
  /** Where its key or its dash starts, or else itself. */
  memberStart: number;
  key: YamlNode | undefined;
  parent: YamlNode | undefined;
  children: YamlNode[];
}

const TRIVIA = /(?:\s+|#[^\r\n]*)*/y;
const NO_CHILDREN: YamlNode[] = [];

export function skipBlank(text: string, offset: number): number {
  TRIVIA.lastIndex = offset;
  TRIVIA.test(text);
  return Math.max(offset, TRIVIA.lastIndex);
}

/** One node for each document. Throws a `YAMLException` if the text is no YAML. */
export function parseNodes(text: string): YamlNode[] {
  return new NodeReader(text, parseEvents(text, { maxDepth: MAX_DEPTH + 2 })).documents();
}

/** Written as a block: by indentation, not in brackets. */
export function isBlock({ kind, opener, parent }: YamlNode): boolean {
  return (kind === 'map' || kind === 'list') && opener === '' && (!parent || isBlock(parent));
}

class NodeReader {
  readonly #text: string;
  readonly #events: readonly Event[];
  #next = 0;
  /** After the last token that was read. */
  #at = 0;

  constructor(text: string, events: readonly Event[]) {
    this.#text = text;
    this.#events = events;
  }

  documents(): YamlNode[] {
    const roots: YamlNode[] = [];
    while (this.#events[this.#next++]) {
      while (this.#hasMore()) roots.push(this.#node(undefined));
      this.#next++;
    }
    return roots.filter(({ start, end }) => end > start);
  }

  #hasMore(): boolean {
    return this.#events[this.#next]!.type !== EVENT_ID.POP;
  }

  #node(parent: YamlNode | undefined): YamlNode {
    const event = this.#events[this.#next++] as Extract<Event, { anchorStart: number }>;
    const at = this.#at;
    const node = emptyNode(at, parent);
    const name = event.anchorStart < 0 ? undefined : this.#text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      Object.assign(node, {
        kind: 'alias',
        text: name,
        start: event.anchorStart - 1,
        end: (this.#at = event.anchorEnd),
      });
    } else {
      node.anchor = name;
      node.tag = event.tagStart < 0 ? undefined : this.#text.slice(event.tagStart, event.tagEnd);
      node.from = this.#at = Math.max(at, event.anchorEnd, event.tagEnd);
      if (event.type === EVENT_ID.SCALAR) this.#scalar(node, event);
      else {
        node.kind = event.type === EVENT_ID.MAPPING ? 'map' : 'list';
        this.#collection(node, event.start, event.style === COLLECTION_STYLE.FLOW);
      }
    }
    node.memberStart = node.start;
    return node;
  }

  #scalar(node: YamlNode, event: ScalarEvent): void {
    const text = this.#text;
    const { valueStart, valueEnd, style } = event;
    node.text = getScalarValue(text, event);
    if (style === SCALAR_STYLE.PLAIN) {
      node.start = valueStart < 0 ? this.#at : valueStart;
      node.end = valueStart < 0 ? this.#at : valueEnd;
    } else if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED) {
      node.start = valueStart - 1;
      node.end = valueEnd + 1;
    } else {
      node.start = skipBlank(text, this.#at);
      const written = text.slice(node.start, valueEnd);
      // The empty lines after it are part of it only if it keeps them, but spaces past its indentation always are.
      const rest =
        event.chomping === CHOMPING_MODE.KEEP ? /\r?\n *$/ : new RegExp(`(\\r?\\n {0,${Math.max(0, event.indent)}})+$`);
      node.end = node.start + written.replace(rest, '').length;
    }
    if (style !== SCALAR_STYLE.PLAIN) node.opener = text[node.start]!;
    this.#at = node.end;
  }

  #collection(node: YamlNode, start: number, isFlow: boolean): void {
    const text = this.#text;
    // In brackets, one pair may stand for a map without braces of its own.
    node.opener = isFlow && text[start] === (node.kind === 'map' ? '{' : '[') ? text[start] : '';
    node.start = start;
    node.children = [];
    this.#at = start + node.opener.length;
    while (this.#hasMore()) {
      const memberStart = skipBlank(text, this.#at);
      const key = node.kind === 'map' ? this.#node(node) : undefined;
      if (key || !isFlow) this.#pass(key ? ':' : '-');
      const child = this.#node(node);
      child.key = key;
      child.memberStart = memberStart;
      node.children.push(child);
      node.end = child.end;
      if (node.opener) this.#pass(',');
    }
    this.#next++;
    if (node.opener) node.end = this.#at = skipBlank(text, this.#at) + 1;
  }

  #pass(indicator: string): void {
    const next = skipBlank(this.#text, this.#at);
    if (this.#text[next] === indicator) this.#at = next + 1;
  }
}

/** Stands for the documents of a file together. It has no text of its own. */
export function documentList(roots: YamlNode[]): YamlNode {
  return { ...emptyNode(0, undefined), kind: 'list', children: roots };
}

function emptyNode(at: number, parent: YamlNode | undefined): YamlNode {
  return {
    kind: 'scalar',
    start: at,
    end: at,
    opener: '',
    text: '',
    anchor: undefined,
    tag: undefined,
    from: at,
    memberStart: at,
    key: undefined,
    parent,
    children: NO_CHILDREN,
  };
}

/** The keys and indexes from a node down to one that is written inside it. */
export function pathBetween(ancestor: YamlNode | undefined, node: YamlNode): Path {
  const { parent, key } = node;
  return node === ancestor || !parent
    ? []
    : [...pathBetween(ancestor, parent), key?.text ?? parent.children.indexOf(node)];
}
