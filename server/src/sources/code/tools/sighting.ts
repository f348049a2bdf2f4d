import { ALWAYS_LOAD } from '../../../model/dialect.ts';
import type { Machine } from '../evaluation/machine.ts';
import {
  dict,
  get,
  isInDoubt,
  text,
  unknown,
  type Branch,
  type Dict,
  type Member,
  type Value,
} from '../evaluation/values.ts';
import type { Container, Node } from '../syntax.ts';
import type { Library } from './libraries.ts';

/** Where a library's options are written, or would be. */
export type Options =
  | Dict
  /** A call that has no options yet, and would take them as its next argument. */
  | { kind: 'next argument'; call: Container }
  /** A decorator that is not called yet. */
  | { kind: 'bare decorator'; at: Node };

/** A tool as one place in the code shows it. Several places may show the same tool. */
export interface Sighting {
  library: Library;
  /** In the library's dialect. */
  tool: Dict;
  options: Options | undefined;
  /** MCP's annotations, where they are an argument of their own. */
  annotations?: Value | undefined;
  /** The call, object or class that was recognised. */
  site: Node;
  /** What could count as its definition, likeliest first. */
  extents: readonly Node[];
  /** Two tools are surely given together if they share a branch and this: a server, or a list. */
  holder: Value | undefined;
  branch: Branch | undefined;
  /** The function that it is made of. */
  definition?: Node | undefined;
  /** Only a name, such as a decorator's, says that the function is a tool. */
  isPresumed?: boolean | undefined;
}

/** A server whose tools another one offers, each with a prefix before its name. */
export interface MountSighting {
  mounted: Value;
  on: Value | undefined;
  prefix: Value;
}

/** A call of the Messages API. */
export interface RequestSighting {
  body: Dict;
  site: Node;
  tools: Sighting[];
  mayHaveMore: boolean;
}

export interface Parts {
  /** The name and the description count where the options have none. */
  name?: Value | undefined;
  /** It counts whatever the options say. */
  givenName?: Value | undefined;
  description?: Value | undefined;
  /** As JSON Schema. Without one, the tool takes no arguments. */
  schema?: Value | undefined;
  options?: Options | undefined;
  annotations?: Value | undefined;
  holder?: Value | undefined;
  /** The function that it is made of. */
  definition?: Node | undefined;
  isPresumed?: boolean | undefined;
}

/** The values that stand for tools which a library has made, across modules. */
export const SIGHTED = new WeakMap<Value, Sighting>();

export function sight(machine: Machine, library: Library, site: Node, parts: Parts): Sighting {
  const { options, annotations, holder, definition, isPresumed } = parts;
  const written = options?.kind === 'dict' ? options : undefined;
  const untold = written && isInDoubt(written) ? unknown(site) : undefined;
  const tool = dict({}, site);
  const put = (key: string, value: Value | undefined, path = library.spelling[key]): void => {
    const member = path && memberAt(written, path);
    if (value) tool.members.set(key, member?.value === value ? member : { value });
  };
  const spelled = (key: string): Value | undefined => library.spelling[key] && get(written, ...library.spelling[key]);

  put('name', parts.givenName ?? spelled('name') ?? parts.name ?? unknown(site));
  put('description', spelled('description') ?? parts.description ?? untold);
  put(
    library.dialect.schema[0],
    parts.schema ?? untold ?? dict({ type: text('object', site), properties: dict({}, site) }, site),
  );
  for (const key of Object.keys(library.spelling).filter((each) => !tool.members.has(each))) {
    const value = spelled(key);
    put(key, key === '_meta' ? value && dict({ [ALWAYS_LOAD]: value }, value.at) : value);
  }
  const extents = [definition ?? [], site, machine.calls.map(({ at }) => at).reverse()].flat();
  return { library, tool, options, annotations, site, extents, holder, branch: machine.branch, definition, isPresumed };
}

function memberAt(options: Dict | undefined, path: readonly string[]): Member | undefined {
  const holder = get(options, ...path.slice(0, -1));
  return holder?.kind === 'dict' ? holder.members.get(path.at(-1)!) : undefined;
}
