import { valueAt, type Path } from '../shared/json.ts';
import type { Place } from '../shared/span.ts';
import { writtenPath, type Entry } from './entry.ts';

/** Where a finding stands, in terms of values. */
export interface Spot {
  /** The entry that `path` leads into, in its Anthropic form. Without one it leads from the root of the file. */
  entry?: Entry | undefined;
  path: Path;
  /** The path is in the entry as it is written. */
  asWritten?: boolean | undefined;
  /** Shows the key, or all of an object or a list, for which its key would otherwise stand. */
  anchor?: 'key' | 'whole' | undefined;
  /** An exact place in the file, for what no path can name. */
  span?: Place | undefined;
}

export function pathAsWritten({ entry, path, asWritten }: Spot): Path {
  return entry && !asWritten ? writtenPath(entry, path) : path;
}

/** What a source met in its text and no value shows. */
export interface Problems {
  syntaxErrors: () => readonly SyntaxFault[];
  duplicateKeys: () => readonly Spot[];
  /** Strings that hold tools, as the body of a recorded request does. */
  unreadTools: () => readonly Path[];
  unreadCode?: () => readonly UnreadCode[];
  /** Where a program's second list differed from its first. */
  instabilities?: () => readonly Instability[];
  /** What MCP servers tell Claude beside their tools. */
  instructions?: () => readonly Instructions[];
  /** Deferral flags among the options of an MCP tool in code, which its entry does not carry. */
  strayFlags?: () => readonly StrayFlag[];
}

export interface UnreadCode {
  place: Place;
  /** A sentence. */
  reason: string;
  /** Running the program that stands there may mend it. */
  isProgram?: boolean;
}

/** Without an `entry`, the list as a whole differed. */
export interface Instability extends Spot {
  difference: 'order' | 'content';
}

export interface StrayFlag {
  entry: Entry;
  /** In the options. */
  path: Path;
  defers: boolean;
  span: Place;
}

export interface Instructions extends Spot {
  text: string;
}

export interface SyntaxFault {
  offset: number;
  /** The end of a sentence, such as "a comma is missing before this". */
  problem: string;
}

/** In a map, an entry's key stands for the entry, and for a name that it does not repeat. */
export function showsKey(spot: Spot): boolean {
  const isUnwrittenName = spot.path[0] === 'name' && valueAt(spot.entry?.written, pathAsWritten(spot)) === undefined;
  return isUnwrittenName || (spot.path.length === 0 && spot.anchor === 'key');
}
